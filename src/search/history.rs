//! The history heuristic: how often each cell has cut off, in three kinds of context.

use bytemuck::Zeroable;

use super::lanes::{LANES, lanes};
use super::tunables as t;
use crate::game::{Position, Square};

/// Histories stay within this.
const LIMIT: i32 = 8_192;
const PATTERN_BITS: u32 = 10;

const BY_BOARD: usize = 2 * 9;
const BY_LAST_MOVE: usize = 2 * Square::CODES;

#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
struct Cells([i16; LANES]);

/// Rows for each side and board, then for each side and last move (continuation history), and then
/// for a hash of the side, the board and its pattern.
#[derive(Zeroable)]
pub(super) struct MoveHistory([Cells; BY_BOARD + BY_LAST_MOVE + (1 << PATTERN_BITS)]);

impl MoveHistory {
    /// The weighted history of each cell of `board`, on the scale of a weighted policy logit.
    #[inline(always)]
    pub fn scores(&self, position: &Position, board: usize) -> [i32; LANES] {
        let [plain, reply, pattern] = rows(position, board);
        let (plain, reply, pattern) = (self.0[plain].0, self.0[reply].0, self.0[pattern].0);
        lanes(|cell| {
            let sum = i32::from(plain[cell]) * t::order_history()
                + i32::from(reply[cell]) * t::order_reply()
                + i32::from(pattern[cell]) * t::order_pattern();
            sum >> 7
        })
    }

    /// Rewards `best`, and penalises the moves that were tried before it.
    #[inline(always)]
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
        for Cells(cells) in &mut self.0 {
            *cells = lanes(|cell| cells[cell] / 2);
        }
    }

    #[inline(always)]
    fn nudge(&mut self, position: &Position, square: Square, bonus: i32) {
        for row in rows(position, square.board()) {
            let value = &mut self.0[row].0[square.cell()];
            *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
        }
    }
}

#[inline(always)]
fn rows(position: &Position, board: usize) -> [usize; 3] {
    let side = position.side_to_move().index();
    let last = position.last_move().map_or(15, |last| usize::from(last.code()));
    let pattern = (position.pattern(board).index() * BY_BOARD + 2 * board + side) as u32;
    let hash = pattern.wrapping_mul(0x9e37_79b1) >> (32 - PATTERN_BITS);
    [2 * board + side, BY_BOARD + 2 * last + side, BY_BOARD + BY_LAST_MOVE + hash as usize]
}
