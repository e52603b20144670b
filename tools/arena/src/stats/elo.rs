//! Elo from game pairs. Counting pairs cancels what the opening gives to either colour.

use std::fmt;

use serde::Serialize;

/// The normal quantile for a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// How many pairs scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

/// A difference in logistic Elo and its 95% interval. A perfect score makes them infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// `estimate (low to high)`, each with the flags given.
impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (value, after) in [(self.estimate, " ("), (self.low, " to "), (self.high, ")")] {
            value.fmt(f)?;
            f.write_str(after)?;
        }
        Ok(())
    }
}

/// The score per game of each kind of pair.
pub const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// Student's quantile for a 95% interval, by the Cornish-Fisher series. Few pairs need more than `Z`.
fn student(freedom: f64) -> f64 {
    let first = (Z.powi(3) + Z) / 4.0;
    let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0;
    Z + first / freedom + second / freedom.powi(2)
}

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn elo(self) -> Option<Elo> {
        let count = Some(self.count() as f64).filter(|&count| count > 0.0)?;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            self.0
                .iter()
                .zip(PAIR_SCORES)
                .map(|(&pairs, score)| pairs as f64 * value(score))
                .sum::<f64>()
                / count
        };
        let mean = mean_of(&|score| score);
        let variance = mean_of(&|score| (score - mean).powi(2));
        // Pairs that all ended alike show no spread, but three in `count` could still differ.
        let unseen = (3.0 / count).min(1.0);
        let error = student(count - 1.0) * (variance / (count - 1.0)).sqrt();
        let (below, above) =
            if variance > 0.0 { (error, error) } else { (unseen * mean, unseen * (1.0 - mean)) };
        Some(Elo { estimate: elo_of(mean), low: elo_of(mean - below), high: elo_of(mean + above) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures that fastchess publishes for these counts. It uses `Z` however few the pairs.
    #[test]
    fn agrees_with_fastchess() {
        for (pairs, estimate, error) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let elo = Pairs(pairs).elo().unwrap();
            assert!((elo.estimate - estimate).abs() < 0.01, "{elo:?}");
            assert!(((elo.high - elo.low) / 2.0 / error - 1.0).abs() < 0.01, "{elo:?}");
        }
    }

    #[test]
    fn few_or_uniform_pairs_claim_no_certainty() {
        assert_eq!(Pairs::default().elo(), None);
        let level = Pairs([0, 0, 30, 0, 0]).elo().unwrap();
        assert!(level.estimate == 0.0 && level.low < -30.0 && level.high > 30.0);
        let perfect = Pairs([0, 0, 0, 0, 30]).elo().unwrap();
        assert!(perfect.estimate.is_infinite() && (perfect.low - 381.7).abs() < 0.1);
    }
}
