//! One thread's state during one search: stepping into positions, and knowing when to stop.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::contempt::Contempt;
use super::correction::CorrectionHistory;
use super::history::MoveHistory;
use super::node::Node;
use super::pruning;
use super::score::Score;
use super::shared::Shared;
use super::table::Table;
use super::variation::Variations;
use crate::eval::{Cache, CachedEvaluator, Evaluator, Forecast};
use crate::game::{Rules, Square};

/// Nodes between looks at the clock and the signals: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 1_024;

/// What one thread remembers from search to search.
#[derive(Zeroable)]
pub(super) struct ThreadData {
    histories: Histories,
    cache: Cache,
}

#[derive(Zeroable)]
pub(super) struct Histories {
    pub moves: MoveHistory,
    pub corrections: CorrectionHistory,
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub table: Table<'a>,
    pub histories: &'a mut Histories,
    pub variations: Variations,
    pub nodes: u64,
    /// The solver's part of `nodes`.
    pub proof_nodes: u64,
    /// The furthest ply of the game that a principal line has reached.
    pub furthest_ply: usize,
    /// Once set, every score on the way up is meaningless.
    pub stopped: bool,
    pub evaluator: CachedEvaluator<'a>,
    rules: Rules,
    contempt: Contempt,
    nodes_handed_in: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData) -> Worker<'a> {
        let ThreadData { histories, cache } = data;
        let evaluator = Evaluator::new(shared.network, shared.rules, shared.simd);
        histories.moves.fade();
        Worker {
            shared,
            table: shared.table,
            histories,
            variations: Variations::new(),
            nodes: 0,
            proof_nodes: 0,
            furthest_ply: shared.root.ply(),
            stopped: false,
            evaluator: CachedEvaluator::new(evaluator, cache),
            rules: shared.rules,
            contempt: shared.contempt,
            nodes_handed_in: 0,
            next_poll: 0,
        }
    }

    pub fn enter_root(&mut self) -> Node {
        let mut root = Node::new(self.shared.root, self.rules);
        let forecast = self.evaluator.evaluate_root(&root.position);
        self.adopt(&mut root, forecast);
        root
    }

    /// Makes a move and leaves the evaluated result in `child`. This is what counts as a node.
    #[inline(always)]
    pub fn enter(&mut self, parent: &Node, square: Square, deep: bool, child: &mut Node) {
        self.nodes += 1;
        child.become_child(parent, square, self.rules);
        if !child.is_settled() {
            if deep {
                self.table.prefetch(&child.position);
            }
            let forecast =
                self.evaluator.evaluate_child(&parent.position, &child.position, square.board());
            self.adopt(child, forecast);
        }
    }

    /// Sets the node's evaluation and margin unit from the network's.
    #[inline(always)]
    fn adopt(&self, node: &mut Node, Forecast { score, risk }: Forecast) {
        let correction = self.histories.corrections.get(&node.position);
        let penalty = self.contempt.penalty(node.position.side_to_move(), risk);
        node.set_eval(Score::guess(score + correction - penalty));
        node.margin_unit = pruning::margin_unit(node.position.ply(), risk);
    }

    /// Whether the search must end. It is cheap enough to ask at every node.
    #[inline(always)]
    pub fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.stopped
    }

    #[cold]
    pub fn poll(&mut self) {
        let shared = self.shared;
        // With a search thread on every core, the one that reads `stop` would wait out a time slice.
        if shared.has_helpers {
            std::thread::yield_now();
        }
        let nodes_left = self.nodes_left();
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        self.stopped |= nodes_left == 0 || shared.finished.load(Relaxed) || shared.is_cut_short();
    }

    /// What the caller's node limit still allows.
    pub fn nodes_left(&mut self) -> u64 {
        let total = self.hand_in_nodes();
        self.shared.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total))
    }

    /// Adds this thread's new nodes to the shared count, and returns that count.
    pub fn hand_in_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_handed_in, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }
}
