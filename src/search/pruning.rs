//! Pruning and reductions: the rules that decide what is not worth a full search.
//!
//! None of them applies while a proof is at stake, so a claimed win or loss is always true.

use super::depth::{PLY, log2};
use super::node::Node;
use super::score::Score;
use super::tunables as t;

/// A larger score counts as this, in the margin unit.
const DECIDED_SCORE: i32 = 400;

/// The unit of a node's margins: the network's predicted error, and a little for the ply and the
/// size of the score. So it is small where a draw is likely, and scores differ little.
#[inline(always)]
pub(super) fn margin_unit(node: &Node, risk: i32) -> i32 {
    let (ply, risk) = (node.position.ply() as i32, risk.min(t::margin_unit_risk_cap()));
    t::margin_unit_base()
        + ((t::margin_unit_per_ply() * ply + t::margin_unit_per_risk() * risk) >> 6)
        + ((t::margin_unit_per_score() * node.eval.value().abs().min(DECIDED_SCORE)) >> 7)
}

/// So many sixty-fourths of the node's margin unit.
#[inline(always)]
pub(super) fn margin(node: &Node, sixty_fourths: i32) -> i32 {
    (node.margin_unit * sixty_fourths) >> 6
}

/// Reverse futility pruning: the evaluation is too far above `beta` for `depth` to bring it down.
#[inline(always)]
pub(super) fn is_reverse_futile(node: &Node, depth: i32, beta: Score) -> bool {
    let margin = margin(node, (t::rfp_base() + t::rfp_per_depth() * depth / PLY).max(0));
    node.eval - margin >= beta && !beta.is_proof()
}

/// The `score` of a move that cuts off, drawn toward `beta`. The search showed only that it gets
/// there, and the table and ProbCut would trust the rest of its lead too much.
#[inline(always)]
pub(super) fn damp_cutoff(score: Score, beta: Score) -> Score {
    let is_exact = score.is_proof() || beta.is_proof() || score == Score::DRAW;
    if is_exact { score } else { score.toward(beta, t::cutoff_blend()) }
}

/// Razoring: the evaluation is too far below `alpha` for a quiet move to bring it up.
#[inline(always)]
pub(super) fn is_razored(node: &Node, depth: i32, alpha: Score) -> bool {
    let margin = margin(node, (t::razor_base() + t::razor_per_depth() * depth / PLY).max(0));
    node.eval + margin <= alpha && !alpha.is_proof()
}

/// Futility pruning: the most that a move with this `regret` will score, if that is not above `alpha`.
#[inline(always)]
pub(super) fn futility(node: &Node, regret: i32, depth: i32, alpha: Score) -> Option<Score> {
    let margin = margin(node, t::futility_base() + t::futility_per_depth() * depth / PLY - regret);
    let bound = Score::guess(node.eval.value() + margin);
    (bound <= alpha && !alpha.is_proof()).then_some(bound)
}

/// Whether a `score` from a search that was `shortfall` too shallow will do for one around `beta`.
///
/// The shallower it was, the further from `beta` it must be.
#[inline(always)]
pub(super) fn trusts_tt(node: &Node, score: Score, shortfall: i32, beta: Score) -> bool {
    let (lead, base) = if score >= beta {
        (score - beta, t::tt_margin_high())
    } else {
        (beta - 1 - score, t::tt_margin_low())
    };
    let is_far_enough = lead >= margin(node, base + t::tt_margin_per_depth() * shortfall / PLY);
    shortfall <= t::tt_slack() || (is_far_enough && !beta.is_proof())
}

/// ProbCut: a depth and a raised beta at which a fail high predicts one at `depth`.
#[inline(always)]
pub(super) fn probcut(node: &Node, depth: i32, beta: Score) -> Option<(i32, Score)> {
    let excess = depth - t::probcut_depth() * PLY;
    (excess >= 0 && node.eval >= beta && !beta.is_proof()).then(|| {
        let reduction = t::probcut_reduction() * PLY + ((excess * t::probcut_share()) >> 6);
        let margin = margin(node, t::probcut_margin() + ((excess * t::probcut_growth()) >> 6));
        (depth - reduction, beta + margin)
    })
}

/// Internal iterative reduction (IIR): a node with no TT move is probably not important.
pub(super) fn internal_iterative_reduction(depth: i32, has_tt_move: bool) -> i32 {
    i32::from(!has_tt_move && depth >= t::iir_depth() * PLY) * t::iir_reduction()
}

/// A move after the first, as late-move reductions see it.
pub(super) struct LateMove {
    pub moves_before: usize,
    pub regret: i32,
    pub alpha: Score,
}

impl LateMove {
    /// Late move reductions (LMR): how much shallower than usual to search `child` at first.
    #[inline(always)]
    pub fn reduction(self, child: &Node, depth: i32, cut_node: bool) -> i32 {
        let most = depth - t::lmr_floor() * PLY;
        if most < PLY / 2 {
            return 0;
        }
        let (deficit, cap) = (self.alpha - -child.eval, t::lmr_deficit_cap());
        let log_depth = log2(depth as usize) - log2(PLY as usize);
        let amount = t::lmr_base()
            + ((t::lmr_log() * log_depth * log2(self.moves_before + 1)) >> 9)
            + (deficit * t::lmr_deficit() / (child.margin_unit + t::lmr_deficit_damping()))
                .clamp(-cap, cap)
            + ((self.regret * t::lmr_regret()) >> 6)
            + i32::from(cut_node) * t::lmr_cut();
        // A slight reduction saves less than its re-search costs.
        let reduction = ((amount * PLY) >> 10).min(most);
        if reduction < PLY / 2 { 0 } else { reduction }
    }
}
