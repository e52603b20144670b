//! Fractional depth: below the root, a move may cost more or less than a ply.

use super::tunables as t;
use crate::game::Position;

/// One ply of depth.
pub(super) const PLY: i32 = 16;
/// With less depth than this, a node goes to quiescence search.
pub(super) const HORIZON: i32 = PLY / 2;
/// The number of safe moves at which a move costs exactly a ply.
const USUAL_BREADTH: i32 = 6;

/// `depth` in whole plies.
#[inline(always)]
pub(super) fn plies(depth: i32) -> i32 {
    (depth + PLY / 2) / PLY
}

/// The depth that a move from `position` uses up. Narrow lines are cheap, so they go deeper.
#[inline(always)]
pub(super) fn cost_of_move(position: &Position) -> i32 {
    let Some(board) = position.forced_board() else { return PLY };
    match position.safe_cells(board).len() as i32 {
        1 => 0,
        breadth => PLY + (breadth - USUAL_BREADTH) * t::cost_per_breadth() / 16,
    }
}

/// Sixteen times the logarithm, exact at powers of two and linear between them.
///
/// Unlike the system's, it is quick and the same on every platform.
#[inline(always)]
pub(super) fn log2(number: usize) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2();
    (16 * whole as usize + (number << 4 >> whole) - 16) as i32
}
