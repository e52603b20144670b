//! Turning a search score into chances of winning, drawing and losing.

use super::weights::{KNOT_SPACING, KNOTS, Knot};

/// The chances of a win, a draw and a loss for the side to move. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wdl {
    /// The chance of winning.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance of losing.
    pub loss: f64,
}

impl Wdl {
    pub(crate) const WIN: Wdl = Wdl { win: 1.0, draw: 0.0, loss: 0.0 };
    pub(crate) const DRAW: Wdl = Wdl { win: 0.0, draw: 1.0, loss: 0.0 };
    pub(crate) const LOSS: Wdl = Wdl { win: 0.0, draw: 0.0, loss: 1.0 };

    /// The points to expect, counting a draw as half a win.
    pub fn expected_score(self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// Win, draw and loss in thousandths that add up to 1000.
    pub fn per_mille(self) -> [u32; 3] {
        let win = (self.win * 1000.0).round() as u32;
        let loss = ((self.loss * 1000.0).round() as u32).min(1000 - win);
        [win, 1000 - win - loss, loss]
    }

    /// The Elo difference that has the same expected score.
    pub(crate) fn centipawns(self) -> i32 {
        let odds = self.expected_score() / (self.loss + self.draw / 2.0);
        (400.0 * odds.log10()).round().clamp(-9_999.0, 9_999.0) as i32
    }
}

impl Knot {
    /// The knot at or before `ply`, and how far `ply` is on the way to the next.
    pub fn locate(ply: usize) -> (usize, f32) {
        let before = (ply / KNOT_SPACING).min(KNOTS - 2);
        (before, (ply as f32 / KNOT_SPACING as f32 - before as f32).min(1.0))
    }

    /// The chances that `knots` give a score of `logit` at `ply`.
    pub fn chances(knots: &[Knot; KNOTS], ply: usize, logit: f32) -> Wdl {
        let (before, share) = Knot::locate(ply);
        let blend = |field: fn(&Knot) -> f32| {
            f64::from(field(&knots[before]) * (1.0 - share) + field(&knots[before + 1]) * share)
        };
        let lead = (blend(|knot| knot.slope) * f64::from(logit)).clamp(-50.0, 50.0);
        let draw = blend(|knot| knot.draw).clamp(-50.0, 50.0);
        let [win, draw, loss] = [lead, draw, -lead].map(f64::exp);
        let total = win + loss + draw;
        Wdl { win: win / total, draw: draw / total, loss: loss / total }
    }
}
