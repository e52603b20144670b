//! Iterative deepening with aspiration windows.

use super::node::Node;
use super::root_move::{RootMove, proven_value};
use super::score::{Score, Window};
use super::stride::stride;
use super::time::Doubt;
use super::worker::Worker;
use super::{pruning, tunables as t};
use crate::solver::Value;

/// Deeper than any game is long, so that reductions still let the last iteration see the end.
const MAX_DEPTH: u32 = 120;
/// Someone who watches a search cannot follow what it does in so many nodes, so it may stride.
const UNSEEN_NODES: f64 = 100_000.0;

impl Worker<'_> {
    /// Searches ever deeper until a limit is reached, and returns the root moves, best first.
    pub(super) fn deepen(&mut self) -> Vec<RootMove> {
        let root = self.enter_root();
        let mut moves = self.root_moves(&root);
        let last_depth = self.shared.limits.depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH));
        let (mut depth, last_depth) = (0, last_depth as i32);
        while depth < last_depth {
            depth += if depth == 0 { 1 } else { self.next_stride(last_depth - depth) };
            self.poll();
            if self.stopped || moves.is_empty() {
                break;
            }
            let previous = moves[0].score;
            self.iterate(&root, &mut moves, depth);
            if self.stopped
                || (!self.is_helper && self.settles_mate(&root, &mut moves, depth))
                || depth == last_depth
                || (!self.is_helper && self.has_done_enough(&moves, depth, previous))
            {
                break;
            }
            self.report(&mut moves);
        }
        // An unfinished pass may have refuted the best move, or not reached a proven win.
        moves.sort_by_key(|root_move| (!root_move.score.is_win(), root_move.score.is_loss()));
        self.hand_in_nodes();
        moves
    }

    fn next_stride(&mut self, depth_left: i32) -> i32 {
        let (shared, nodes) = (self.shared, self.hand_in_nodes() as f64);
        let node_limit = shared.limits.soft_nodes.or(shared.limits.nodes);
        let of_nodes = node_limit.map_or(0.0, |limit| nodes / limit as f64);
        let times = shared.clock_time().zip(shared.deadlines.expected());
        let spent = of_nodes.max(times.map_or(0.0, |(time, limit)| time.div_duration_f64(limit)));
        if shared.is_watched() {
            stride(spent.max(nodes / UNSEEN_NODES), 1, depth_left)
        } else {
            stride(spent, t::stride_least(), depth_left)
        }
    }

    /// Searches to `depth`, and again if the solver then has something to add.
    fn iterate(&mut self, root: &Node, moves: &mut [RootMove], depth: i32) {
        let lines = self.shared.lines.min(moves.len());
        self.search_lines(root, moves, lines, depth);
        while !self.is_helper && !self.stopped && self.prove(moves, lines, depth) {
            self.search_lines(root, moves, lines, depth);
            if !self.proves_thoroughly(depth) {
                break;
            }
        }
    }

    /// Brings the best `lines` of `moves` at `depth` to the front, in order.
    fn search_lines(&mut self, root: &Node, moves: &mut [RootMove], lines: usize, depth: i32) {
        for line in 0..lines {
            self.aspirate(root, moves, line, depth);
            if self.stopped {
                return;
            }
            moves[..=line].sort_by_key(|root_move| -root_move.score);
        }
    }

    /// Searches with a window around the last score, and widens it until the score is inside.
    fn aspirate(&mut self, root: &Node, moves: &mut [RootMove], line: usize, depth: i32) {
        let mut width = 2 + pruning::margin(root, t::aspiration_width());
        let mut window = if depth < 4 { Window::FULL } else { around(moves[line].score, width) };
        loop {
            let score = self.search_root(root, moves, line, depth, window);
            width *= 2;
            if self.stopped || (window.alpha < score && score < window.beta) {
                return;
            } else if score <= window.alpha {
                window.alpha = around(score, width).alpha;
            } else {
                window.beta = around(score, width).beta;
            }
        }
    }

    /// Whether the caller's `mate` limit has its answer. Each try may double the nodes so far.
    fn settles_mate(&mut self, root: &Node, moves: &mut [RootMove], depth: i32) -> bool {
        let Some(plies) = self.shared.limits.mate else { return false };
        let budget = if depth == MAX_DEPTH as i32 { u64::MAX } else { self.nodes };
        let found = self.find_mate(root, moves, plies, budget);
        self.has_no_mate = found == Some(false);
        found.is_some()
    }

    fn has_done_enough(&mut self, moves: &[RootMove], depth: i32, previous: Score) -> bool {
        let shared = self.shared;
        let (best, limits) = (&moves[0], shared.limits);
        let plies_to_end = |score: Score| (score.final_ply() - shared.root.ply()) as i32;
        if limits.mate.is_some() && limits.clock.is_none() {
            return false;
        }
        let is_decided = |line: &RootMove| line.is_drawn() || line.score.is_loss();
        if proven_value(moves) == Some(Value::Draw)
            && moves.iter().take(shared.lines).all(is_decided)
        {
            return true;
        }
        if limits.soft_nodes.is_some_and(|nodes| self.nodes >= nodes || best.score.is_proof()) {
            return true;
        }
        let Some(time) = shared.clock_time().filter(|_| limits.is_timed()) else { return false };
        let is_proven = |line: &RootMove| line.score.is_proof() && depth > plies_to_end(line.score);
        let doubt = Doubt {
            effort_elsewhere: 1.0 - best.nodes as f64 / self.nodes as f64,
            score_drop: previous - best.score,
        };
        moves.iter().take(shared.lines).all(is_proven)
            || (limits.clock.is_some() && moves.len() == 1)
            || shared.deadlines.should_stop(time, doubt)
    }
}

/// A narrow window is no use near a proof, and a bound on one is not fit to report.
fn around(score: Score, width: i32) -> Window {
    if score.value().abs() + width > 2_000 {
        return Window::FULL;
    }
    Window { alpha: score - width, beta: score + width }
}
