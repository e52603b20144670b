//! The search's constants, each declared once with the range that tuning may try.
//!
//! Margins are in 1/64 of a node's swing, and reductions in 1/1024 of a ply. Without the `tune`
//! feature each is a compile-time constant.

macro_rules! tunables {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        $(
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
    aspiration_width = 32 in 4..=100;

    swing_base = 2 in 1..=20;
    swing_per_ply = 43 in 0..=160;
    swing_per_risk = 30 in 0..=64;
    swing_risk_cap = 482 in 100..=900;

    standing_base = -13 in -60..=100;
    standing_per_depth = 50 in 10..=110;
    futility_base = 62 in -60..=160;
    futility_per_depth = 84 in 0..=120;
    quiescence_margin = 91 in 0..=200;

    probcut_margin = 62 in 0..=250;
    probcut_depth = 5 in 4..=100;
    probcut_reduction = 4 in 2..=6;

    reduction_base = -915 in -2500..=500;
    reduction_log = 938 in 300..=1800;
    reduction_deficit = 3606 in 500..=7000;
    reduction_swing = 22 in 0..=150;
    reduction_deficit_cap = 4259 in 1000..=7000;
    reduction_pv = 66 in 0..=2048;
    reduction_cut = 300 in 0..=2048;
    reduction_history = 43 in 0..=100;
    unhinted_depth = 4 in 2..=100;
    single_reply = 1 in 0..=1;

    preview_depth = 6 in 1..=100;
    order_history = 55 in 10..=130;
    order_preview_history = 16 in 0..=100;
    order_reply = 18 in 0..=48;
    history_bonus = 136 in 20..=600;
    history_penalty = 212 in 0..=600;
    gain_rate = 101 in 8..=256;

    correction_boards = 14 in 0..=100;
    correction_forced = 30 in 0..=100;

    time_horizon = 48 in 40..=80;
    time_least_moves = 3 in 2..=10;
    time_soft = 70 in 30..=140;
    time_hard = 350 in 100..=700;
    time_effort = 120 in 0..=250;
    time_drop = 10 in 0..=40;
}
