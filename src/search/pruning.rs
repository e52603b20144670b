//! The rules that decide what is not worth a full search.
//!
//! None of them applies while a proof is at stake, so a claimed win or loss is always true.

use super::node::Node;
use super::score::Score;
use super::tunables as t;

/// The network's risk, eked out by a part that grows as the game goes on.
#[inline(always)]
pub(super) fn swing(ply: usize, risk: i32) -> i32 {
    let risk = risk.min(t::swing_risk_cap());
    t::swing_base() + ((t::swing_per_ply() * ply as i32 + t::swing_per_risk() * risk) >> 6)
}

/// A margin of so many sixty-fourths of the node's swing.
#[inline(always)]
pub(super) fn swings(node: &Node, sixty_fourths: i32) -> i32 {
    (node.swing * sixty_fourths.max(0)) >> 6
}

/// The evaluation is so far above `beta` that no search this shallow would bring it down.
#[inline(always)]
pub(super) fn stands_above(node: &Node, depth: i32, beta: Score) -> bool {
    let margin = swings(node, t::standing_base() + t::standing_per_depth() * depth);
    node.eval - margin >= beta && !beta.is_proof()
}

/// A move that leaves the evaluation at `estimate` cannot hope to reach `alpha`.
#[inline(always)]
pub(super) fn is_futile(node: &Node, estimate: Score, depth: i32, alpha: Score) -> bool {
    let margin = swings(node, t::futility_base() + t::futility_per_depth() * depth);
    estimate + margin <= alpha && !alpha.is_proof()
}

/// The depth and bar of a shallow search whose success stands for success at `depth`.
#[inline(always)]
pub(super) fn probcut(node: &Node, depth: i32, beta: Score) -> Option<(i32, Score)> {
    let worth_trying = depth >= t::probcut_depth() && node.eval >= beta && !beta.is_proof();
    worth_trying.then(|| (depth - t::probcut_reduction(), beta + swings(node, t::probcut_margin())))
}

/// A node that no earlier search found a move for is probably not important.
pub(super) fn unhinted_reduction(depth: i32, has_hint: bool) -> i32 {
    i32::from(!has_hint && depth >= t::unhinted_depth())
}

/// A move after the first, as late-move reductions see it.
pub(super) struct LateMove {
    pub moves_before: usize,
    /// How far the evaluation after the move is below alpha.
    pub deficit: i32,
    pub swing: i32,
    pub history: i32,
}

/// How many plies less than usual to search a late move at first.
#[inline(always)]
pub(super) fn reduction(
    depth: i32,
    on_pv: bool,
    expects_cutoff: bool,
    describe: impl FnOnce() -> LateMove,
) -> i32 {
    if depth <= 2 {
        return 0;
    }
    let late = describe();
    let cap = t::reduction_deficit_cap();
    let amount = t::reduction_base()
        + ((t::reduction_log() * log2(depth as usize) * log2(late.moves_before + 1)) >> 9)
        + (late.deficit * t::reduction_deficit() / (late.swing + t::reduction_swing()))
            .clamp(-cap, cap)
        - late.history * t::reduction_history() / 256
        - i32::from(on_pv) * t::reduction_pv()
        + i32::from(expects_cutoff) * t::reduction_cut();
    (amount >> 10).clamp(0, depth - 2)
}

/// Sixteen times the logarithm, exact at powers of two and linear between them.
fn log2(number: usize) -> i32 {
    let whole = (number | 1).ilog2();
    (16 * whole as usize + (number << 4 >> whole) - 16) as i32
}
