//! A move at the root, and what is known of it.

use super::score::Score;
use super::variation::Variation;
use crate::game::Square;
use crate::solver::Value;

/// It stands for its mirror images too.
#[derive(Clone)]
pub(super) struct RootMove {
    pub square: Square,
    /// The last score that is fit to report. `depth` and `variation` go with it.
    pub score: Score,
    pub depth: i32,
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
        RootMove { square, score, depth: 0, variation, nodes: 0, floor, ceiling }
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

/// The root's value, if it is proven. The best of `moves` is the first.
pub(super) fn proven_value(moves: &[RootMove]) -> Option<Value> {
    let best = moves.first()?;
    if best.score.is_win() {
        Some(Value::Win)
    } else if moves.iter().all(|root_move| root_move.score.is_loss()) {
        Some(Value::Loss)
    } else {
        let cannot_win = moves.iter().all(|root_move| root_move.ceiling <= Score::DRAW);
        (cannot_win && best.is_drawn()).then_some(Value::Draw)
    }
}
