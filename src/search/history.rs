//! The history heuristic, continuation history, and each move's mean effect on the evaluation.

use bytemuck::Zeroable;

use super::tunables as t;
use crate::game::{Position, Square};

/// Histories stay within this.
const LIMIT: i32 = 8_192;
/// Gains are kept in sixteenths.
const GAIN_SCALE: i32 = 16;
const CONTEXTS: usize = 2 * 2 * 3;

/// A move and the circumstances that most change its worth: whose it is, whether it wins its
/// board, and what it offers the opponent.
#[derive(Clone, Copy)]
pub(super) struct MoveKind(u16);

impl MoveKind {
    #[inline(always)]
    pub fn new(position: &Position, square: Square) -> MoveKind {
        let wins_board = position.winning_cells(square.board()).contains(square.cell());
        let context = (position.destination(square) as usize * 2 + usize::from(wins_board)) * 2
            + position.side_to_move().index();
        MoveKind((context * Square::CODES + usize::from(square.code())) as u16)
    }
}

#[derive(Clone, Copy, Zeroable)]
struct Record {
    /// How often the move has been best.
    success: i16,
    /// A running mean of what the move does to the evaluation.
    gain: i16,
}

#[derive(Zeroable)]
pub(super) struct MoveHistory {
    records: [Record; CONTEXTS * Square::CODES],
    /// Continuation history: how often a cell has been best, by side and the move before.
    replies: [[[i16; 16]; Square::CODES]; 2],
}

impl MoveHistory {
    #[inline(always)]
    pub fn success(&self, position: &Position, square: Square, kind: MoveKind) -> i32 {
        let (side, last) = reply_index(position);
        let reply = i32::from(self.replies[side][last][square.cell()]);
        i32::from(self.records[usize::from(kind.0)].success) + reply * t::order_reply() / 16
    }

    #[inline(always)]
    pub fn expected_gain(&self, kind: MoveKind) -> i32 {
        i32::from(self.records[usize::from(kind.0)].gain) / GAIN_SCALE
    }

    #[inline(always)]
    pub fn observe_gain(&mut self, kind: MoveKind, gain: i32) {
        let mean = &mut self.records[usize::from(kind.0)].gain;
        let error = gain.clamp(-1_000, 1_000) * GAIN_SCALE - i32::from(*mean);
        *mean += ((error * t::gain_rate()) >> 8) as i16;
    }

    /// Rewards `best`, and penalises the moves that were tried before it.
    pub fn record_cutoff(
        &mut self,
        position: &Position,
        depth: i32,
        best: Square,
        tried: &[Square],
    ) {
        self.nudge(position, best, t::history_bonus() * depth.min(10));
        for &square in tried {
            self.nudge(position, square, -t::history_penalty() * depth.min(10));
        }
    }

    /// Halves the histories between searches, so that recent cutoffs count for more.
    pub fn fade(&mut self) {
        self.records.iter_mut().for_each(|record| record.success /= 2);
        self.replies.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|reply| *reply /= 2);
    }

    #[inline(always)]
    fn nudge(&mut self, position: &Position, square: Square, bonus: i32) {
        let (side, last) = reply_index(position);
        let record = &mut self.records[usize::from(MoveKind::new(position, square).0)];
        for value in [&mut record.success, &mut self.replies[side][last][square.cell()]] {
            *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
        }
    }
}

fn reply_index(position: &Position) -> (usize, usize) {
    (position.side_to_move().index(), position.last_move().map_or(15, |last| last.code().into()))
}
