//! How many plies deeper the next iteration goes.
//!
//! A ply makes the tree only about 40% larger. So deepening a ply at a time would spend most
//! of the budget on searching the same positions again.

use super::depth::log2;
use super::tunables as t;

/// The next iteration's plies, after the share `spent` of the budget, with `depth_left` allowed.
/// They are no fewer than `least`, if that is allowed.
///
/// What seems to be in reach is split evenly, so that the last iteration ends near the limit.
pub(super) fn stride(spent: f64, least: i32, depth_left: i32) -> i32 {
    let reach = plies_in_reach(spent).clamp(1, depth_left);
    let strides = (reach as u32).div_ceil(t::stride_most() as u32);
    let even = (reach as u32).div_ceil(strides) as i32;
    even.max(least).min(depth_left)
}

fn plies_in_reach(spent: f64) -> i32 {
    // The cap keeps a search with no limit, which has spent nothing, in range.
    let growth = (1.0 / spent - 1.0).min(1e4);
    let sixty_fourths = (growth * f64::from(t::stride_aim())) as usize;
    ((log2(sixty_fourths) - log2(64)) * t::stride_per_doubling() + 128) >> 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strides_are_long_until_the_budget_is_nearly_spent() {
        assert_eq!(stride(0.0, 2, 100), t::stride_most());
        for spent in [0.6, 1.0, 8.0, f64::INFINITY] {
            assert_eq!(stride(spent, 2, 100), 2);
        }
    }

    #[test]
    fn strides_end_exactly_at_the_last_depth() {
        for (last, spent) in (1..40).flat_map(|last| [0.0, 0.01, 0.9].map(|spent| (last, spent))) {
            let mut depth = 0;
            while depth < last {
                let step = stride(spent, 2, last - depth);
                assert!((1..=t::stride_most()).contains(&step));
                depth += step;
            }
            assert_eq!(depth, last);
        }
    }
}
