//! Sharing out the clock.

use std::time::Duration;

use web_time::Instant;

use super::{Clock, Limits, Signals, tunables as t};
use crate::platform;

/// How long one search may take.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deadlines {
    /// No new iteration is begun after this, as stretched by the [`Doubt`].
    soft: Option<Duration>,
    /// The search stops here, wherever it is.
    hard: Option<Duration>,
}

/// The signs that a position needs more thought.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    /// The share of the nodes that went to other moves than the best.
    pub effort_elsewhere: f64,
    /// How far the score fell in the last iteration.
    pub score_drop: i32,
}

impl Deadlines {
    pub fn new(limits: &Limits, ply: usize) -> Deadlines {
        let (soft, hard) = limits.clock.map(|clock| share(clock, ply)).unzip();
        Deadlines { soft, hard: hard.into_iter().chain(limits.move_time).min() }
    }

    /// About how long the search will take, if it has a time limit.
    pub fn expected(&self) -> Option<Duration> {
        self.soft.into_iter().chain(self.hard).min()
    }

    /// Whether the caller or the clock has ended the search that began at `start`.
    pub fn is_cut_short(&self, signals: &Signals, start: Instant) -> bool {
        platform::pause();
        let is_late = |hard: Duration| {
            signals.clock_start(start).is_some_and(|start| start.elapsed() >= hard)
        };
        signals.is_stopped() || self.hard.is_some_and(is_late)
    }

    pub fn should_stop(&self, elapsed: Duration, doubt: Doubt) -> bool {
        let by_effort = 1.0 + percent(t::time_effort()) * (doubt.effort_elsewhere - 0.4);
        let by_drop = 1.0 + percent(t::time_drop() * doubt.score_drop.clamp(-20, 60)) / 10.0;
        self.soft
            .is_some_and(|soft| elapsed.as_secs_f64() >= soft.as_secs_f64() * by_effort * by_drop)
    }
}

/// The soft and hard deadlines for a move at `ply`.
fn share(clock: Clock, ply: usize) -> (Duration, Duration) {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    // The last moves of a game are proven at once, so the time need not last until the end.
    let until_decided = ((t::time_horizon() - ply as i32) / 2).max(t::time_least_moves()) as u32;
    let moves = clock.moves_to_go.map_or(until_decided, |moves| moves.clamp(1, until_decided));
    let remaining = clock.remaining.min(LONGEST);
    let fair = remaining / moves + clock.increment.min(LONGEST) * (moves - 1) / moves;
    let most = remaining.mul_f64(if moves == 1 { 0.9 } else { 0.6 });
    let part = |of_fair: i32| fair.mul_f64(percent(of_fair)).min(most);
    (part(t::time_soft()), part(t::time_hard()))
}

fn percent(value: i32) -> f64 {
    f64::from(value) / 100.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn a_move_never_takes_the_whole_clock(
            remaining in prop_oneof![0..50u64, 0..100_000u64, Just(u64::MAX)],
            increment in prop_oneof![0..100_000u64, Just(u64::MAX)],
            moves_to_go in prop::option::of(0..100u32),
            ply in 0..81usize,
        ) {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            let (soft, hard) = share(Clock { remaining, increment, moves_to_go }, ply);
            prop_assert!(soft <= hard && hard <= remaining - remaining / 11);
        }
    }

    #[test]
    fn doubt_buys_time() {
        let clock = Clock::new(Duration::from_secs(10), Duration::ZERO);
        let deadlines = Deadlines::new(&Limits { clock: Some(clock), ..Limits::default() }, 20);
        let soft = deadlines.soft.unwrap();
        assert!(deadlines.should_stop(soft, Doubt { effort_elsewhere: 0.1, score_drop: 0 }));
        assert!(!deadlines.should_stop(soft, Doubt { effort_elsewhere: 0.8, score_drop: 0 }));
        assert!(!deadlines.should_stop(soft, Doubt { effort_elsewhere: 0.4, score_drop: 40 }));
    }
}
