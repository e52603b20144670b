//! Play at any rating. Unlike a numbered level, it sees further in some moves than in others.

use std::ops::RangeInclusive;

use super::Level;
use crate::game::{Rules, fraction, scramble};

pub(crate) const ELO_RANGE: RangeInclusive<u16> = 800..=2_500;

/// A way to play whose rating was measured. Ratings between two of them get a blend.
struct Anchor {
    /// Under each rule set. `docs/levels.md` says how to measure them again.
    ratings: [f64; 2],
    /// The plies that it sees when it pays attention. A fraction is the chance of one more.
    sight: f64,
    /// The chance that it sees only half as far, and then again half of that.
    lapse: f64,
    insight: f64,
    blur: f64,
}

const ANCHORS: [Anchor; 9] = [
    Anchor { ratings: [736.0, 749.0], sight: 1.0, lapse: 0.0, insight: 0.0, blur: 400.0 },
    Anchor { ratings: [1027.0, 981.0], sight: 1.4, lapse: 0.2, insight: 0.0, blur: 110.0 },
    Anchor { ratings: [1362.0, 1457.0], sight: 2.0, lapse: 0.2, insight: 10.0, blur: 80.0 },
    Anchor { ratings: [1647.0, 1824.0], sight: 2.2, lapse: 0.14, insight: 25.0, blur: 60.0 },
    Anchor { ratings: [1896.0, 2113.0], sight: 3.0, lapse: 0.1, insight: 40.0, blur: 60.0 },
    Anchor { ratings: [2083.0, 2346.0], sight: 4.0, lapse: 0.08, insight: 55.0, blur: 55.0 },
    Anchor { ratings: [2276.0, 2470.0], sight: 4.5, lapse: 0.05, insight: 85.0, blur: 30.0 },
    Anchor { ratings: [2437.0, 2638.0], sight: 6.0, lapse: 0.02, insight: 100.0, blur: 10.0 },
    Anchor { ratings: [2565.0, 2753.0], sight: 9.0, lapse: 0.0, insight: 100.0, blur: 4.0 },
];

/// How a player of this `rating` thinks about one move. `luck` is any number that varies by move.
pub(super) fn level(rating: u16, rules: Rules, mut luck: u64) -> Level {
    let (rating, rating_of) = (f64::from(rating), |anchor: &Anchor| anchor.ratings[rules as usize]);
    let index = ANCHORS[1..ANCHORS.len() - 1].partition_point(|anchor| rating_of(anchor) <= rating);
    let (low, high) = (&ANCHORS[index], &ANCHORS[index + 1]);
    let share = ((rating - rating_of(low)) / (rating_of(high) - rating_of(low))).clamp(0.0, 1.0);
    let blend = |part: fn(&Anchor) -> f64| part(low) + share * (part(high) - part(low));
    let mut roll = || {
        luck = scramble(scramble(luck.wrapping_add(1)));
        fraction(luck)
    };
    let mut sight = (blend(|anchor| anchor.sight) + roll()) as u32;
    while sight > 1 && roll() < blend(|anchor| anchor.lapse) {
        sight /= 2;
    }
    let [insight, blur] = [blend(|anchor| anchor.insight), blend(|anchor| anchor.blur)];
    Level { sight, insight: insight.round() as i32, blur: blur.round() as i32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blind_moves_get_rarer_by_degrees_as_the_rating_rises() {
        for &rules in Rules::ALL {
            let blind =
                |rating| (0..4_000).filter(move |&luck| level(rating, rules, luck).sight == 1);
            let counts = Vec::from_iter(ELO_RANGE.step_by(50).map(|rating| blind(rating).count()));
            assert!(counts.windows(2).all(|pair| pair[1] <= pair[0] && pair[0] - pair[1] < 700));
            assert!(counts[0] > 3_000 && counts[16] > 0 && counts[counts.len() - 1] < 10);
        }
    }
}
