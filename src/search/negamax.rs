//! Principal variation search (PVS) below the root.

use arrayvec::ArrayVec;

use super::depth::{HORIZON, cost_of_move, plies};
use super::node::Node;
use super::ordering::{Candidate, MovePicker};
use super::pruning::{self, LateMove};
use super::score::{Score, Window};
use super::table::{Bound, Entry};
use super::tunables as t;
use super::worker::Worker;
use crate::game::Square;

impl Worker<'_> {
    /// The score of `node`, or a bound on it beyond `window`. Only `PV` nodes have a wide window.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        node: &Node,
        depth: i32,
        window: Window,
        cut_node: bool,
    ) -> Score {
        if PV {
            self.variations.clear(node.position.ply());
            self.furthest_ply = self.furthest_ply.max(node.position.ply());
        }
        if depth < HORIZON {
            return self.quiesce(node, window);
        }
        if node.is_settled() || node.floor >= window.beta {
            return node.floor;
        }
        if node.ceiling <= window.alpha {
            return node.ceiling;
        }
        if !PV && pruning::is_reverse_futile(node, depth, window.beta) {
            return node.eval.toward(window.beta, t::rfp_blend());
        }
        if !PV && pruning::is_razored(node, depth, window.alpha) {
            return self.quiesce(node, window);
        }
        let window = Window { beta: window.beta.min(node.ceiling), ..window };
        self.evaluator.kernel().accelerate(
            #[inline(always)]
            move || self.negamax::<PV>(node, depth, window, cut_node),
        )
    }

    #[inline(always)]
    fn negamax<const PV: bool>(
        &mut self,
        node: &Node,
        mut depth: i32,
        window: Window,
        cut_node: bool,
    ) -> Score {
        if self.must_stop() {
            return Score::DRAW;
        }
        let position = &node.position;
        let tt_entry = self.table.probe(position, depth);
        if !PV && let Some(score) = tt_cutoff(node, tt_entry, depth, window.beta) {
            return score;
        }
        if !PV && let Some(score) = self.probcut(node, tt_entry, depth, window.beta) {
            return score;
        }
        let tt_move = tt_entry.and_then(|entry| entry.best_move);
        depth -= pruning::internal_iterative_reduction(depth, tt_move.is_some());
        let child_depth = depth - cost_of_move(node);
        let first_depth =
            if tt_move.is_some() { child_depth + t::tt_move_extension() } else { child_depth };

        let mut picker = MovePicker::new(position, tt_move);
        let mut child = *node;
        let mut tried = ArrayVec::<Square, 81>::new();
        let (mut best, mut best_move, mut alpha) = (-Score::INFINITE, None, window.alpha);
        while let Some(Candidate { square, regret }) = picker.next(self, node) {
            // Regrets only grow, so the moves after a futile one are futile too.
            if !best.is_loss()
                && let Some(bound) = pruning::futility(node, regret, depth, alpha)
            {
                best = best.max(best.toward(bound, t::futility_raise()));
                break;
            }
            self.enter(node, square, child_depth, &mut child);
            child.smooth(node);
            let rest = Window { alpha, ..window };
            let score = if tried.is_empty() {
                -self.search::<PV>(&child, first_depth.min(depth), -rest, !PV && !cut_node)
            } else {
                let late = LateMove { moves_before: tried.len(), regret, alpha };
                let reduction = late.reduction(&child, depth, cut_node);
                self.search_late::<PV>(&child, child_depth, reduction, rest, cut_node)
            };
            if self.stopped {
                return Score::DRAW;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(square));
                if PV {
                    self.variations.extend(position.ply(), square);
                }
                if score >= window.beta {
                    self.histories.moves.record_cutoff(position, plies(depth), square, &tried);
                    best = pruning::damp_cutoff(score, window.beta);
                    break;
                }
            }
            tried.push(square);
        }

        let bound = Bound::of(best, window);
        self.table.store(position, Entry { score: best, bound, depth, best_move });
        if bound.decides(best, node.eval) && !best.is_proof() {
            self.histories.corrections.learn(position, plies(depth), best - node.eval);
        }
        best
    }

    /// ProbCut: a shallow search that beats `beta` by a margin stands in for the full one.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: &Node,
        tt_entry: Option<Entry>,
        depth: i32,
        beta: Score,
    ) -> Option<Score> {
        let (shallow, raised_beta) = pruning::probcut(node, depth, beta)?;
        if tt_entry.is_some_and(|entry| entry.depth >= shallow && entry.score < raised_beta) {
            return None;
        }
        let score = self.search::<false>(node, shallow, Window::above(raised_beta - 1), true);
        (score >= raised_beta).then_some(score)
    }

    /// The mover's score for a move after the first: a reduced null-window search, repeated at full
    /// depth and then with the full window for as long as it beats alpha.
    #[inline(always)]
    pub(super) fn search_late<const PV: bool>(
        &mut self,
        child: &Node,
        depth: i32,
        reduction: i32,
        window: Window,
        cut_node: bool,
    ) -> Score {
        let null_window = -Window::above(window.alpha);
        let mut score = -self.search::<false>(
            child,
            depth - reduction,
            null_window,
            reduction > 0 || !cut_node,
        );
        if score > window.alpha && reduction > 0 {
            score = -self.search::<false>(child, depth, null_window, !cut_node);
        }
        if PV && score > window.alpha {
            score = -self.search::<true>(child, depth, -window, false);
        }
        score
    }
}

/// The table's score, if it settles a null-window search.
#[inline(always)]
fn tt_cutoff(node: &Node, tt_entry: Option<Entry>, depth: i32, beta: Score) -> Option<Score> {
    let Entry { score, bound, depth: searched, .. } = tt_entry?;
    let is_proof = if score >= beta { score.is_win() } else { score.is_loss() };
    let is_enough = is_proof || pruning::trusts_tt(node, score, depth - searched, beta);
    (bound.decides(score, beta) && is_enough).then_some(score)
}
