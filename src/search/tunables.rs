//! The search's constants, each declared once with the range that tuning may try.
//!
//! Margins and regrets are in 1/64 of a node's margin unit, late move reductions in 1/1024
//! of a ply, and other parts of a ply in 1/16.
//! Without the `tune` feature each is a compile-time constant.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return VALUES[Index::$name as usize].load(Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Index { $($name),* }

        #[cfg(feature = "tune")]
        static VALUES: [AtomicI32; ALL.len()] = [$(AtomicI32::new($default)),*];

        #[cfg(feature = "tune")]
        pub(crate) const ALL: &[Tunable] = &[$(
            Tunable { name: stringify!($name), default: $default, min: $min, max: $max, index: Index::$name as usize }
        ),*];
    };
}

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

#[cfg(feature = "tune")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    index: usize,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub fn set(&self, value: i32) {
        VALUES[self.index].store(value, Ordering::Relaxed);
    }
}

tunables! {
    /// The most plies by which an iteration is deeper than the last.
    stride_most = 6 in 2..=12;
    /// The fewest, unless the depth limit is nearer.
    stride_least = 2 in 1..=4;
    /// Sixteenths of a ply that each doubling of the nodes is expected to buy.
    stride_per_doubling = 49 in 20..=90;
    /// Sixty-fourths of the remaining budget that the iterations are planned to use.
    stride_aim = 36 in 10..=200;
    /// The first aspiration window's margin on each side.
    aspiration_width = 30 in 4..=100;

    /// The margin unit at ply 0 with no risk.
    margin_unit_base = 2 in 1..=20;
    /// Sixty-fourths that each ply of the game adds to the margin unit.
    margin_unit_per_ply = 13 in 0..=160;
    /// Sixty-fourths of the network's risk that are added to the margin unit.
    margin_unit_per_risk = 25 in 0..=64;
    /// More risk than this counts as this.
    margin_unit_risk_cap = 550 in 100..=900;
    /// What a score of 128 for either side adds to the margin unit.
    margin_unit_per_score = 8 in 0..=32;

    /// Reverse futility pruning's margin at depth 0.
    rfp_base = -10 in -60..=100;
    /// What each ply of depth adds to that margin.
    rfp_per_depth = 35 in 10..=110;
    /// Sixty-fourths of its lead over beta that a score pruned in this way gives up.
    rfp_blend = 29 in 0..=64;
    /// The same for the score of a move that cuts off.
    cutoff_blend = 25 in 0..=64;
    /// Razoring's margin at depth 0.
    razor_base = 116 in -60..=300;
    /// What each ply of depth adds to that margin.
    razor_per_depth = 212 in 0..=300;
    /// Futility pruning's margin at depth 0.
    futility_base = 49 in -100..=160;
    /// What each ply of depth adds to that margin.
    futility_per_depth = 35 in 0..=120;
    /// Sixty-fourths of the way that a futile move raises the node's score toward its own bound.
    futility_raise = 54 in 0..=64;
    /// Delta pruning's margin in quiescence search.
    quiescence_margin = 142 in 0..=300;

    /// The least depth, in sixteenths of a ply, at which a search uses the shared table.
    tt_shared_depth = 112 in 8..=160;
    /// A TT score counts in full if it is at most so many sixteenths of a ply too shallow.
    tt_slack = 2 in 0..=32;
    /// A shallower one counts if it is this far above beta.
    tt_margin_high = -13 in -60..=200;
    /// Or this far below alpha.
    tt_margin_low = -21 in -60..=200;
    /// What each missing ply adds to those margins.
    tt_margin_per_depth = 38 in 0..=100;

    /// How far above beta ProbCut's search must come.
    probcut_margin = 75 in 0..=250;
    /// The least depth for ProbCut.
    probcut_depth = 5 in 4..=100;
    /// How many plies shallower ProbCut's search is.
    probcut_reduction = 4 in 2..=6;
    /// Sixty-fourths of the depth beyond the least that it is shallower by as well.
    probcut_share = 9 in 0..=48;
    /// What each four plies beyond the least depth add to its margin.
    probcut_growth = 15 in 0..=60;

    /// The constant term of a late move reduction.
    lmr_base = -3234 in -3500..=500;
    /// The weight of log(depth) × log(move number) in it.
    lmr_log = 735 in 300..=1800;
    /// The reduction for each margin unit by which a move's evaluation is below alpha.
    lmr_deficit = 4684 in 500..=8000;
    /// Added to the margin unit in that term, so that a small unit does not inflate it.
    lmr_deficit_damping = 2 in 0..=150;
    /// The most that this term adds or takes away.
    lmr_deficit_cap = 4813 in 1000..=8000;
    /// How much more cut nodes reduce.
    lmr_cut = 955 in 0..=2048;
    /// The reduction for each margin unit of a move's regret.
    lmr_regret = 440 in 0..=1500;
    /// A move is not reduced to less than this depth, counting its own ply.
    lmr_floor = 2 in 1..=2;
    /// The least depth for internal iterative reduction.
    iir_depth = 5 in 2..=100;
    /// How many sixteenths of a ply it takes away.
    iir_reduction = 7 in 0..=32;
    /// How many sixteenths of a ply deeper the TT move is searched.
    tt_move_extension = 4 in 0..=12;
    /// What a move costs more for each safe move beside it, in 1/256 of a ply.
    cost_per_breadth = 17 in 0..=40;
    /// What it costs more for each 64 plies of the game, in sixteenths of a ply.
    cost_per_ply = 10 in -32..=32;
    /// What it costs less each time that the margin unit is four times as large, in sixteenths of a ply.
    cost_per_margin = 7 in -16..=16;

    /// The regret of a move that the policy finds e times less likely.
    order_policy = 83 in 0..=150;
    /// In a free move, the regret of a board that scores a margin unit less.
    order_board = 46 in 0..=128;
    /// The regret that a full history of the board takes away.
    order_history = 24 in 0..=250;
    /// The same for continuation history.
    order_reply = 75 in 0..=250;
    /// The same for the history of the board's pattern.
    order_pattern = 105 in 0..=250;
    /// The history bonus of a move that cuts off, for each ply of depth.
    history_bonus = 68 in 20..=600;
    /// The history penalty of the moves tried before it, for each ply of depth.
    history_penalty = 307 in 0..=600;

    /// How fast correction history learns for a set of won boards.
    correction_boards = 24 in 0..=100;
    /// How fast it learns for a forced board and its pattern.
    correction_forced = 69 in 0..=100;
    /// How fast it learns for the board last played in and its pattern.
    correction_played = 66 in 0..=100;

    /// Sixty-fourths of a move's gain in evaluation that are put down to noise.
    smoothing_gain = 4 in 0..=40;
    /// The same for a move's loss in evaluation.
    smoothing_loss = 12 in 0..=50;
    /// A larger gain or loss counts as this.
    smoothing_cap = 281 in 20..=600;
    /// Sixty-fourths of the way that a margin unit is drawn toward its parent's.
    smoothing_margin = 36 in 0..=64;

    /// The ply by which a game is expected to be decided.
    time_horizon = 48 in 40..=80;
    /// The fewest moves that the clock is shared among.
    time_least_moves = 3 in 2..=10;
    /// The soft deadline, in percent of a move's share.
    time_soft = 70 in 30..=140;
    /// The hard deadline, in percent of a move's share.
    time_hard = 350 in 100..=700;
    /// How much the nodes spent on other moves than the best stretch the soft deadline.
    time_effort = 120 in 0..=250;
    /// Thousandths by which each point of a falling score stretches it.
    time_drop = 10 in 0..=40;
}
