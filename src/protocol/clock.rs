//! Allowing for delays outside the engine.

use std::time::Duration;

/// The part of a clock that the search may share out.
///
/// The last few overheads of it are spent slowly, so that several late moves in a row do not lose.
pub(super) fn spendable(clock: Duration, overhead: Duration) -> Duration {
    clock.saturating_sub(4 * overhead).max(clock.saturating_sub(overhead) / 5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_low_clock_is_mostly_kept_back() {
        let spend =
            |clock| spendable(Duration::from_millis(clock), Duration::from_millis(10)).as_millis();
        assert_eq!([0, 10, 20, 40, 60, 1_000].map(spend), [0, 0, 2, 6, 20, 960]);
    }
}
