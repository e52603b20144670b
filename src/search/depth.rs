//! Fractional depth: below the root, a move may cost more or less than a ply.

use super::node::Node;
use super::tunables as t;

/// One ply of depth.
pub(super) const PLY: i32 = 16;
/// With less depth than this, a node goes to quiescence search.
pub(super) const HORIZON: i32 = PLY / 2;
/// A move costs exactly a ply with so many safe moves, at this ply, and with this margin unit.
const USUAL_BREADTH: i32 = 6;
const USUAL_PLY: i32 = 30;
const USUAL_MARGIN_UNIT: usize = 40;
/// Only a move with no alternative costs less.
const LEAST_COST: i32 = PLY / 4;

/// `depth` in whole plies.
#[inline(always)]
pub(super) fn plies(depth: i32) -> i32 {
    (depth + PLY / 2) / PLY
}

/// The depth that a move from `node` uses up. Narrow lines go deeper, since they are cheap, and
/// so do sharp ones, since their evaluations say least.
#[inline(always)]
pub(super) fn cost_of_move(node: &Node) -> i32 {
    let position = &node.position;
    let breadth = position.forced_board().map(|board| position.safe_cells(board).len() as i32);
    let sharpness = log2(node.margin_unit as usize) - log2(USUAL_MARGIN_UNIT);
    let cost = PLY
        + (breadth.unwrap_or(USUAL_BREADTH) - USUAL_BREADTH) * t::cost_per_breadth() / 16
        + (position.ply() as i32 - USUAL_PLY) * t::cost_per_ply() / 64
        - sharpness * t::cost_per_margin() / 32;
    if breadth == Some(1) { 0 } else { cost.max(LEAST_COST) }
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
