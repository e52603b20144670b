//! The search's constants, each declared once with the range that tuning may try.
//!
//! Margins are in score units, and reductions in 1/1024 of a ply. Without the `tune` feature each
//! is a compile-time constant.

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
    aspiration_width = 20 in 4..=80;

    standing_base = 20 in -40..=160;
    standing_per_depth = 30 in 0..=120;
    standing_per_phase = 20 in 0..=100;
    futility_base = 20 in -40..=200;
    futility_per_depth = 30 in 0..=120;
    quiescence_margin = 40 in -80..=200;
    quiescence_plies = 8 in 0..=8;
    probcut_margin = 70 in 10..=250;
    probcut_depth = 5 in 4..=100;
    probcut_reduction = 4 in 2..=6;

    reduction_base = 300 in -1024..=2048;
    reduction_log = 450 in 0..=1200;
    reduction_deficit = 12 in 0..=48;
    reduction_deficit_cap = 2048 in 0..=6000;
    reduction_pv = 800 in 0..=2048;
    reduction_cut = 400 in 0..=2048;
    reduction_history = 16 in 0..=100;
    unhinted_depth = 4 in 2..=100;
    single_reply = 1 in 0..=1;

    preview_depth = 6 in 1..=100;
    order_history = 24 in 0..=100;
    order_preview_history = 16 in 0..=100;
    order_reply = 16 in 0..=48;
    history_bonus = 150 in 20..=600;
    history_penalty = 100 in 0..=600;
    gain_rate = 64 in 8..=256;

    correction_boards = 24 in 0..=100;
    correction_forced = 16 in 0..=100;

    time_horizon = 54 in 40..=80;
    time_least_moves = 4 in 2..=10;
    time_soft = 70 in 30..=140;
    time_hard = 350 in 100..=700;
    time_effort = 120 in 0..=250;
    time_drop = 10 in 0..=40;
}
