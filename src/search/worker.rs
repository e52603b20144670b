//! One thread's state during one search: stepping into positions, and knowing when to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bytemuck::Zeroable;

use super::contempt::Contempt;
use super::correction::Corrections;
use super::history::{History, MoveKind};
use super::node::Node;
use super::score::Score;
use super::table::Table;
use super::time::Deadlines;
use super::variation::Variations;
use super::{Limits, Signals, pruning};
use crate::eval::{Evaluator, Forecast, Network, SimdPath};
use crate::game::{Position, Rules, Square};

/// Nodes between looks at the clock and the signals: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 1_024;

/// What all the threads of one search see.
pub(super) struct Shared<'a> {
    pub root: Position,
    pub rules: Rules,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub table: &'a Table,
    pub network: &'a Network,
    pub simd: SimdPath,
    pub lines: usize,
    pub contempt: Contempt,
    pub has_helpers: bool,
    pub start: Instant,
    pub deadlines: Deadlines,
    /// The nodes that threads have handed in so far.
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

impl Shared<'_> {
    /// The time charged to our clock. While pondering, it does not run.
    pub fn clock_time(&self) -> Option<Duration> {
        self.signals.clock_start(self.start).map(|start| start.elapsed())
    }

    /// Whether the legal move `square` is one that the caller wants looked at.
    pub fn considers(&self, square: Square) -> bool {
        let wanted = &self.limits.search_moves;
        wanted.contains(&square) || !wanted.iter().any(|&other| self.root.is_legal(other))
    }

    /// Whether the caller or the clock has ended the search.
    pub fn is_cut_short(&self) -> bool {
        self.deadlines.is_cut_short(self.signals, self.start)
    }
}

/// What one thread remembers from search to search.
#[derive(Zeroable)]
pub(super) struct Memory {
    pub history: History,
    pub corrections: Corrections,
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub table: &'a Table,
    pub memory: &'a mut Memory,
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
    pub fn new(shared: &'a Shared<'a>, memory: &'a mut Memory) -> Worker<'a> {
        memory.history.fade();
        Worker {
            shared,
            table: shared.table,
            memory,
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
            self.memory.history.observe_gain(kind, -child.eval - parent.eval);
        }
    }

    #[inline(always)]
    fn evaluate(&self, node: &mut Node) {
        let correction = self.memory.corrections.get(&node.position);
        let Forecast { score, risk } = self.evaluator.evaluate(&node.position);
        let penalty = self.contempt.penalty(node.position.side_to_move(), risk);
        node.set_eval(Score::guess(score + correction - penalty));
        node.swing = pruning::swing(node.position.ply(), risk);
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
