//! A move at the root, and what is known of it.

use std::cmp::Reverse;

use super::score::Score;
use super::table::Bound;
use super::variation::Variation;
use crate::game::Square;
use crate::solver::Value;

/// It stands for its mirror images too.
#[derive(Clone)]
pub(super) struct RootMove {
    pub square: Square,
    /// The latest score, from a search to `depth`.
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The last depth at which it did not fail low.
    pub confirmed_depth: i32,
    pub variation: Variation,
    pub nodes: u64,
    /// The true score is proven to be no lower. Pruning can hide a proof from a later pass.
    pub floor: Score,
    /// The true score is proven to be no higher.
    pub ceiling: Score,
}

impl RootMove {
    pub fn new(square: Square, score: Score) -> RootMove {
        let (floor, ceiling) = (-Score::INFINITE, Score::INFINITE);
        let variation = [square].into_iter().collect();
        let (bound, depth, confirmed_depth, nodes) = (Bound::Exact, 0, 0, 0);
        RootMove { square, score, bound, depth, confirmed_depth, variation, nodes, floor, ceiling }
    }

    pub fn bounded(&self, score: Score) -> Score {
        score.max(self.floor).min(self.ceiling)
    }

    pub fn is_drawn(&self) -> bool {
        self.floor == Score::DRAW && self.ceiling == Score::DRAW
    }

    pub fn prove_at_least(&mut self, floor: Score) {
        self.floor = self.floor.max(floor);
        self.score = self.bounded(self.score);
    }

    pub fn prove_at_most(&mut self, ceiling: Score) {
        self.ceiling = self.ceiling.min(ceiling);
        self.score = self.bounded(self.score);
    }
}

/// Where a move ranks in a report: proven wins come first, and proven losses last. Of the rest, a
/// move that an unfinished iteration has reached is known better than one that it has not.
pub(super) fn rank(root_move: &RootMove) -> impl Ord + use<> {
    let RootMove { score, depth, .. } = *root_move;
    let depth = if score.is_proof() { 0 } else { depth };
    (!score.is_win(), score.is_loss(), Reverse(depth), Reverse(score))
}

/// The root's value, if it is proven. The best of `moves` is the first.
pub(super) fn proven_value<'a>(
    moves: impl IntoIterator<Item = &'a RootMove, IntoIter: Clone>,
) -> Option<Value> {
    let mut moves = moves.into_iter();
    let best = moves.clone().next()?;
    if best.score.is_win() {
        Some(Value::Win)
    } else if moves.clone().all(|root_move| root_move.score.is_loss()) {
        Some(Value::Loss)
    } else {
        let cannot_win = moves.all(|root_move| root_move.ceiling <= Score::DRAW);
        (cannot_win && best.is_drawn()).then_some(Value::Draw)
    }
}
