//! Turning a search score into chances of winning, drawing and losing.

use super::weights::{Calibration, LOGIT_KNOTS, PLY_KNOTS};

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

    /// The same, short of the certainty that only a proof may claim, even once it is rounded.
    pub(crate) fn unproven(self) -> Wdl {
        const MOST: f64 = 0.998_9;
        let [win, loss] = [self.win, self.loss].map(|chance| chance.min(MOST));
        let excess = (self.draw - MOST).max(0.0) / 2.0;
        if excess == 0.0 && (win, loss) == (self.win, self.loss) {
            return self;
        }
        Wdl { win: win + excess, draw: 1.0 - win - loss - 2.0 * excess, loss: loss + excess }
    }

    /// The Elo difference that has the same expected score.
    pub(crate) fn centipawns(self) -> i32 {
        let odds = self.expected_score() / (self.loss + self.draw / 2.0);
        (400.0 * odds.log10()).round().clamp(-9_999.0, 9_999.0) as i32
    }
}

impl Calibration {
    /// The chances that go with a score of `logit` at `ply`.
    pub fn chances(&self, ply: usize, logit: f32) -> Wdl {
        let (mut lead, mut draw) = (0.0, 0.0);
        for (row, column, weight) in Calibration::corners(ply, logit) {
            lead += weight * self.0[row][column].lead * logit.signum();
            draw += weight * self.0[row][column].draw;
        }
        let [win, draw, loss] =
            [lead, draw, -lead].map(|odds| f64::from(odds.clamp(-50.0, 50.0)).exp());
        let total = win + loss + draw;
        Wdl { win: win / total, draw: draw / total, loss: loss / total }
    }

    /// The row, column and weight of each of the four knots around a score.
    pub fn corners(ply: usize, logit: f32) -> [(usize, usize, f32); 4] {
        let around = |knots: &[f32], value: f32| {
            let before = knots[1..knots.len() - 1].partition_point(|&knot| knot <= value);
            let share = ((value - knots[before]) / (knots[before + 1] - knots[before])).min(1.0);
            [(before, 1.0 - share), (before + 1, share)]
        };
        let (rows, columns) = (around(&PLY_KNOTS, ply as f32), around(&LOGIT_KNOTS, logit.abs()));
        std::array::from_fn(|corner| {
            let ((row, across), (column, down)) = (rows[corner / 2], columns[corner % 2]);
            (row, column, across * down)
        })
    }
}
