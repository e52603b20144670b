//! The principal-variation search below the root.

use arrayvec::ArrayVec;

use super::history::MoveKind;
use super::node::Node;
use super::ordering::{MovePicker, safe_cells};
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
        expects_cutoff: bool,
    ) -> Score {
        if PV {
            self.variations.clear(node.position.ply());
            self.furthest_ply = self.furthest_ply.max(node.position.ply());
        }
        if depth <= 0 {
            return self.quiesce(node, window);
        }
        if node.is_settled() || node.floor >= window.beta {
            return node.floor;
        }
        if node.ceiling <= window.alpha {
            return node.ceiling;
        }
        if !PV && pruning::stands_above(node, depth, window.beta) {
            return node.eval;
        }
        let window = Window { beta: window.beta.min(node.ceiling), ..window };
        self.evaluator.kernel().accelerate(
            #[inline(always)]
            move || self.negamax::<PV>(node, depth, window, expects_cutoff),
        )
    }

    #[inline(always)]
    fn negamax<const PV: bool>(
        &mut self,
        node: &Node,
        mut depth: i32,
        window: Window,
        expects_cutoff: bool,
    ) -> Score {
        if self.must_stop() {
            return Score::DRAW;
        }
        let position = &node.position;
        let known = self.table.probe(position);
        if !PV && let Some(score) = self.shortcut(node, known, depth, window.beta) {
            return score;
        }
        let hint = known.and_then(|entry| entry.best_move);
        depth -= pruning::unhinted_reduction(depth, hint.is_some());
        let extension = i32::from(t::single_reply() > 0 && has_single_reply(node));

        let mut picker = MovePicker::new(position, hint);
        let mut child = *node;
        let mut tried = ArrayVec::<Square, 81>::new();
        let (mut best, mut best_move, mut alpha) = (-Score::INFINITE, None, window.alpha);
        while let Some(candidate) = picker.next(self, node, depth) {
            if !best.is_loss() && pruning::is_futile(node, candidate.estimate(), depth, alpha) {
                continue;
            }
            let square = candidate.square();
            self.enter(node, square, MoveKind::new(position, square), depth > 1, &mut child);
            let rest = Window { alpha, ..window };
            let score = if tried.is_empty() {
                -self.search::<PV>(&child, depth - 1 + extension, -rest, !PV && !expects_cutoff)
            } else {
                let late = || self.late_move(node, &child, square, tried.len(), alpha);
                let reduction = pruning::reduction(depth, PV, expects_cutoff, late);
                self.search_late::<PV>(&child, depth - 1, reduction, rest, expects_cutoff)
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
                    self.memory.history.record_cutoff(position, depth, square, &tried);
                    break;
                }
            }
            tried.push(square);
        }

        let bound = Bound::of(best, window);
        self.table.store(position, Entry { score: best, bound, depth, best_move });
        if bound.decides(best, node.eval) && !best.is_proof() {
            self.memory.corrections.learn(position, depth, best - node.eval);
        }
        best
    }

    /// A score from the table or from a shallow search, if either makes the full one needless.
    #[inline(always)]
    fn shortcut(
        &mut self,
        node: &Node,
        known: Option<Entry>,
        depth: i32,
        beta: Score,
    ) -> Option<Score> {
        if let Some(entry) = known
            && entry.bound.decides(entry.score, beta)
            && (entry.depth >= depth || holds_at_any_depth(entry, beta))
        {
            return Some(entry.score);
        }
        let (shallow, bar) = pruning::probcut(node, depth, beta)?;
        if known.is_some_and(|entry| entry.depth >= shallow && entry.score < bar) {
            return None;
        }
        let score = self.search::<false>(node, shallow, Window::above(bar - 1), true);
        (score >= bar).then_some(score)
    }

    #[inline(always)]
    pub(super) fn late_move(
        &self,
        node: &Node,
        child: &Node,
        square: Square,
        moves_before: usize,
        alpha: Score,
    ) -> LateMove {
        let history = self.memory.history.success(
            &node.position,
            square,
            MoveKind::new(&node.position, square),
        );
        LateMove { moves_before, deficit: alpha - -child.eval, swing: child.swing, history }
    }

    /// The mover's score for a late move: asked cheaply first, and in full only if it surprises.
    #[inline(always)]
    pub(super) fn search_late<const PV: bool>(
        &mut self,
        child: &Node,
        depth: i32,
        reduction: i32,
        window: Window,
        expects_cutoff: bool,
    ) -> Score {
        let scout = -Window::above(window.alpha);
        let mut score = -self.search::<false>(
            child,
            depth - reduction,
            scout,
            reduction > 0 || !expects_cutoff,
        );
        if score > window.alpha && reduction > 0 {
            score = -self.search::<false>(child, depth, scout, !expects_cutoff);
        }
        if PV && score > window.alpha {
            score = -self.search::<true>(child, depth, -window, false);
        }
        score
    }
}

/// A proven win is at least that, and a proven loss at most that, however deep one looks.
fn holds_at_any_depth(entry: Entry, beta: Score) -> bool {
    if entry.score >= beta { entry.score.is_win() } else { entry.score.is_loss() }
}

#[inline(always)]
fn has_single_reply(node: &Node) -> bool {
    node.position.forced_board().is_some_and(|board| safe_cells(&node.position, board).len() == 1)
}
