//! The rules that decide what is not worth a full search.
//!
//! None of them applies while a proof is at stake, so a claimed win or loss is always true.

use super::node::Node;
use super::score::Score;
use super::tunables as t;

/// Scores swing more as the game goes on, so margins grow with it.
fn by_phase(margin: i32, node: &Node) -> i32 {
    margin * (1_024 + t::margin_per_ply() * (node.position.ply() as i32 - 20)) / 1_024
}

/// The evaluation is so far above `beta` that no search this shallow would bring it down.
pub(super) fn stands_above(node: &Node, depth: i32, beta: Score) -> bool {
    let margin = by_phase(t::standing_base() + t::standing_per_depth() * depth, node);
    node.eval - margin.max(0) >= beta && !beta.is_proof()
}

/// A move that leaves the evaluation at `estimate` cannot hope to reach `alpha`.
pub(super) fn is_futile(node: &Node, estimate: Score, depth: i32, alpha: Score) -> bool {
    let margin = by_phase(t::futility_base() + t::futility_per_depth() * depth, node);
    estimate + margin.max(0) <= alpha && !alpha.is_proof()
}

/// The depth and bar of a shallow search whose success stands for success at `depth`.
pub(super) fn probcut(node: &Node, depth: i32, beta: Score) -> Option<(i32, Score)> {
    let worth_trying = depth >= t::probcut_depth() && node.eval >= beta && !beta.is_proof();
    worth_trying
        .then(|| (depth - t::probcut_reduction(), beta + by_phase(t::probcut_margin(), node)))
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
        + (late.deficit * t::reduction_deficit()).clamp(-cap, cap)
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
