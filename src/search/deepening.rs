//! Iterative deepening with aspiration windows.

use super::Limits;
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

impl Worker<'_> {
    /// Searches ever deeper until a limit is reached, and returns the root moves, best first.
    ///
    /// `on_iteration` sees them after every iteration but the last. A helper ignores the soft limits,
    /// since the main thread ends it.
    pub(super) fn deepen(
        &mut self,
        is_helper: bool,
        mut on_iteration: impl FnMut(&mut Self, &[RootMove]),
    ) -> Vec<RootMove> {
        let root = self.enter_root();
        let mut moves = self.root_moves(&root);
        let lines = self.shared.lines.min(moves.len());
        let (mut depth, last_depth) = (0, last_depth(self.shared.limits));
        while depth < last_depth {
            depth += if depth == 0 { 1 } else { stride(self.share_spent(), last_depth - depth) };
            self.poll();
            if self.stopped || moves.is_empty() {
                break;
            }
            let previous = moves[0].score;
            self.revise(&mut moves, |worker, moves| {
                worker.search_lines(&root, moves, lines, depth)
            });
            self.revise(&mut moves, |worker, moves| {
                if !is_helper && !worker.stopped && worker.prove_draws(moves, lines, depth) {
                    worker.search_lines(&root, moves, lines, depth);
                }
            });
            if self.stopped
                || depth == last_depth
                || (!is_helper && self.has_done_enough(&moves, depth, previous))
            {
                break;
            }
            on_iteration(self, &moves);
        }
        // An unfinished pass may have refuted the best move, or not reached a proven win.
        moves.sort_by_key(|root_move| (!root_move.score.is_win(), root_move.score.is_loss()));
        if let Some(value @ (Value::Draw | Value::Loss)) = proven_value(&moves)
            && self.shared.plays
            && !is_helper
            && moves.len() > 1
            && t::set_traps() > 0
        {
            self.set_trap(&root, &mut moves, value);
        }
        self.hand_in_nodes();
        moves
    }

    /// The share of the nodes or the time that is gone, whichever is greater.
    fn share_spent(&mut self) -> f64 {
        let (shared, nodes) = (self.shared, self.hand_in_nodes() as f64);
        let node_limit = shared.limits.soft_nodes.or(shared.limits.nodes);
        let of_nodes = node_limit.map_or(0.0, |limit| nodes / limit as f64);
        let times = shared.clock_time().zip(shared.deadlines.expected());
        of_nodes.max(times.map_or(0.0, |(time, limit)| time.div_duration_f64(limit)))
    }

    /// Lets `pass` change the moves. If it is stopped, a single line keeps what it has found.
    /// Several go back to what they were, since scores from different depths cannot be ranked.
    fn revise(&mut self, moves: &mut Vec<RootMove>, pass: impl FnOnce(&mut Self, &mut [RootMove])) {
        let before = (self.shared.lines > 1).then(|| moves.clone());
        pass(self, moves);
        if let Some(before) = before.filter(|_| self.stopped) {
            *moves = before;
        }
    }

    /// Brings the best `lines` of `moves` at `depth` to the front, in order.
    fn search_lines(&mut self, root: &Node, moves: &mut [RootMove], lines: usize, depth: i32) {
        for line in 0..lines {
            if !self.stopped {
                self.aspirate(root, &mut moves[line..], depth);
                moves[..=line].sort_by_key(|root_move| -root_move.score);
            }
        }
    }

    /// Searches with a window around the last score, and widens it until the score is inside.
    fn aspirate(&mut self, root: &Node, moves: &mut [RootMove], depth: i32) {
        let mut width = 2 + pruning::margin(root, t::aspiration_width());
        let mut window = if depth < 4 { Window::FULL } else { around(moves[0].score, width) };
        loop {
            let score = self.search_root(root, moves, depth, window);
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

    fn has_done_enough(&mut self, moves: &[RootMove], depth: i32, previous: Score) -> bool {
        let shared = self.shared;
        let (best, limits) = (&moves[0], shared.limits);
        let plies_to_end = |score: Score| (score.final_ply() - shared.root.ply()) as i32;
        if best.score.is_win() && limits.mate >= Some(plies_to_end(best.score) as u32) {
            return true;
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

/// A search for a win within so many plies gives up at about twice that depth.
fn last_depth(limits: &Limits) -> i32 {
    let for_mate = limits.mate.map(|plies| plies.saturating_add(1).saturating_mul(2));
    limits.depth.into_iter().chain(for_mate).fold(MAX_DEPTH, u32::min) as i32
}

/// A narrow window is no use near a proof, and a bound on one is not fit to report.
fn around(score: Score, width: i32) -> Window {
    if score.value().abs() + width > 2_000 {
        return Window::FULL;
    }
    Window { alpha: score - width, beta: score + width }
}
