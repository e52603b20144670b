//! One thread's state during one search: stepping into positions, and knowing when to stop.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::contempt::Contempt;
use super::correction::CorrectionHistory;
use super::history::MoveHistory;
use super::node::Node;
use super::progress::{Listener, Progress};
use super::pruning;
use super::score::Score;
use super::shared::Shared;
use super::table::{Recent, Table};
use super::variation::Variations;
use crate::eval::{Cache, CachedEvaluator, Evaluator, PlayerOutput};
use crate::game::{Rules, Square};
use crate::solver;

/// Nodes between looks at the clock and the signals: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 1_024;

/// What one thread remembers from search to search.
#[derive(Zeroable)]
pub(super) struct ThreadData {
    histories: Histories,
    cache: Cache,
    recent: Recent,
}

impl ThreadData {
    /// Empties its part of the transposition table.
    pub fn forget_entries(&mut self) {
        bytemuck::write_zeroes(&mut self.recent);
    }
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
    /// A helper neither reports, nor proves, nor heeds the soft limits.
    pub is_helper: bool,
    pub progress: Progress<'a>,
    pub recent_proofs: Option<&'a mut solver::Recent>,
    /// Whether it is proven that there is no win within the caller's `mate` limit.
    pub has_no_mate: bool,
    /// No limit stops it before so many nodes.
    overrun_until: u64,
    rules: Rules,
    contempt: Contempt,
    nodes_handed_in: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn main(
        shared: &'a Shared<'a>,
        data: &'a mut ThreadData,
        recent_proofs: &'a mut solver::Recent,
        listener: Option<Listener<'a>>,
    ) -> Worker<'a> {
        Worker {
            is_helper: false,
            progress: Progress::new(listener),
            recent_proofs: Some(recent_proofs),
            ..Worker::helper(shared, data)
        }
    }

    pub fn helper(shared: &'a Shared<'a>, data: &'a mut ThreadData) -> Worker<'a> {
        let ThreadData { histories, cache, recent } = data;
        let evaluator = Evaluator::new(shared.network, shared.rules, shared.simd);
        histories.moves.fade();
        Worker {
            shared,
            table: Table::new(shared.table, recent, shared.contempt.salt()),
            histories,
            variations: Variations::new(),
            nodes: 0,
            proof_nodes: 0,
            furthest_ply: shared.root.ply(),
            stopped: false,
            evaluator: CachedEvaluator::new(evaluator, cache),
            is_helper: true,
            progress: Progress::default(),
            recent_proofs: None,
            has_no_mate: false,
            overrun_until: 0,
            rules: shared.rules,
            contempt: shared.contempt,
            nodes_handed_in: 0,
            next_poll: 0,
        }
    }

    pub fn enter_root(&mut self) -> Node {
        let mut root = Node::new(self.shared.root, self.rules);
        let output = self.evaluator.evaluate_root(&root.position);
        self.adopt(&mut root, output);
        root
    }

    /// Makes a move and leaves the evaluated result in `child`. This is what counts as a node.
    #[inline(always)]
    pub fn enter(&mut self, parent: &Node, square: Square, depth: i32, child: &mut Node) {
        self.nodes += 1;
        child.become_child(parent, square, self.rules);
        if !child.is_settled() {
            self.table.prefetch(&child.position, depth);
            let output =
                self.evaluator.evaluate_child(&parent.position, &child.position, square.board());
            self.adopt(child, output);
        }
    }

    /// Sets the node's evaluation and margin unit from the network's.
    #[inline(always)]
    fn adopt(&self, node: &mut Node, PlayerOutput { score, risk }: PlayerOutput) {
        let correction = self.histories.corrections.get(&node.position);
        let penalty = self.contempt.penalty(node.position.side_to_move(), risk);
        node.set_eval(Score::guess(score + correction - penalty));
        node.margin_unit = pruning::margin_unit(node, risk);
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
        let is_over = nodes_left == 0
            || (self.is_helper && shared.finished.load(Relaxed))
            || shared.is_cut_short();
        self.stopped |= is_over && self.overrun_left() == 0;
        self.progress.pulse(shared, 0);
    }

    /// Lets it go on for so many `nodes`, whatever the limits say.
    pub fn allow_overrun(&mut self, nodes: u64) {
        (self.stopped, self.overrun_until) = (false, self.nodes + nodes);
    }

    pub fn overrun_left(&self) -> u64 {
        self.overrun_until.saturating_sub(self.nodes)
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
