//! One thread's state during one search: stepping into positions, and knowing when to stop.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::contempt::Contempt;
use super::correction::CorrectionHistory;
use super::history::{MoveHistory, MoveKind};
use super::node::Node;
use super::pruning;
use super::score::Score;
use super::shared::Shared;
use super::table::Table;
use super::variation::Variations;
use crate::eval::{Evaluator, Forecast};
use crate::game::{Rules, Square};

/// Nodes between looks at the clock and the signals: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 1_024;

/// What one thread remembers from search to search.
#[derive(Zeroable)]
pub(super) struct Histories {
    pub moves: MoveHistory,
    pub corrections: CorrectionHistory,
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub table: &'a Table,
    pub histories: &'a mut Histories,
    pub variations: Variations,
    pub nodes: u64,
    /// The furthest ply of the game that a principal line has reached.
    pub furthest_ply: usize,
    /// Once set, every score on the way up is meaningless.
    pub stopped: bool,
    pub evaluator: Evaluator<'a>,
    rules: Rules,
    contempt: Contempt,
    nodes_handed_in: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, histories: &'a mut Histories) -> Worker<'a> {
        histories.moves.fade();
        Worker {
            shared,
            table: shared.table,
            histories,
            variations: Variations::new(),
            nodes: 0,
            furthest_ply: shared.root.ply(),
            stopped: false,
            evaluator: Evaluator::new(shared.network, shared.rules, shared.simd),
            rules: shared.rules,
            contempt: shared.contempt,
            nodes_handed_in: 0,
            next_poll: 0,
        }
    }

    pub fn enter_root(&mut self) -> Node {
        let mut root = Node::new(self.shared.root, self.rules);
        self.evaluator.refresh(&root.position);
        self.evaluate(&mut root);
        root
    }

    /// Makes a move and leaves the evaluated result in `child`. This is what counts as a node.
    #[inline(always)]
    pub fn enter(
        &mut self,
        parent: &Node,
        square: Square,
        kind: MoveKind,
        deep: bool,
        child: &mut Node,
    ) {
        self.nodes += 1;
        child.become_child(parent, square, self.rules);
        if !child.is_settled() {
            if deep {
                self.table.prefetch(&child.position);
            }
            self.evaluator.advance(&parent.position, &child.position, square.board());
            self.evaluate(child);
            self.histories.moves.observe_gain(kind, -child.eval - parent.eval);
        }
    }

    #[inline(always)]
    fn evaluate(&self, node: &mut Node) {
        let correction = self.histories.corrections.get(&node.position);
        let Forecast { score, risk } = self.evaluator.evaluate(&node.position);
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
        let total = self.hand_in_nodes();
        let nodes_left = shared.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        self.stopped |= nodes_left == 0 || shared.finished.load(Relaxed) || shared.is_cut_short();
    }

    /// Adds this thread's new nodes to the shared count, and returns that count.
    pub fn hand_in_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_handed_in, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }
}
