//! The generalised sequential probability ratio test, on game pairs and in logistic Elo.

use std::str::FromStr;

use serde::Serialize;

use super::elo::{PAIR_SCORES, Pairs, expected_score};

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// Stands in for a count of zero, so that every result stays possible.
const LEAST_COUNT: f64 = 1e-3;

/// Tests whether the first engine leads by `elo0` or by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    H0,
    H1,
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1_000.0);
        let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        let test =
            bounds.map(|(elo0, elo1)| Sprt { elo0, elo1 }).filter(|test| test.elo0 < test.elo1);
        test.ok_or("expected two Elo values within 1000, the lower first, such as 0,5")
    }
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub fn log_likelihood_ratio(self, pairs: Pairs) -> f64 {
        let counts = pairs.0.map(|count| (count as f64).max(LEAST_COUNT));
        best_log_likelihood(counts, expected_score(self.elo1))
            - best_log_likelihood(counts, expected_score(self.elo0))
    }

    pub fn verdict(self, pairs: Pairs) -> Option<Verdict> {
        let ratio = self.log_likelihood_ratio(pairs);
        (ratio.abs() >= Sprt::bound()).then_some(if ratio > 0.0 {
            Verdict::H1
        } else {
            Verdict::H0
        })
    }
}

/// The log-likelihood, up to a constant, of the likeliest distribution with the mean `score`.
///
/// That one gives each result its observed share over `1 + θ (result - score)`. Bisection finds θ.
fn best_log_likelihood(counts: [f64; 5], score: f64) -> f64 {
    let terms = || counts.into_iter().zip(PAIR_SCORES.map(|result| result - score));
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..48 {
        let theta = (low + high) / 2.0;
        let slope: f64 = terms().map(|(count, gap)| count * gap / (1.0 + theta * gap)).sum();
        *if slope > 0.0 { &mut low } else { &mut high } = theta;
    }
    let theta = (low + high) / 2.0;
    -terms().map(|(count, gap)| count * (theta * gap).ln_1p()).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ratios that fastchess publishes for these counts.
    #[test]
    fn agrees_with_fastchess() {
        for (pairs, elo0, elo1, published) in [
            ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
            ([871, 26175, 55983, 26678, 821], 0.0, 2.0, -4.98),
        ] {
            let test = Sprt { elo0, elo1 };
            let ratio = test.log_likelihood_ratio(Pairs(pairs));
            assert!((ratio - published).abs() < 0.01, "{ratio}");
            assert_eq!(test.verdict(Pairs(pairs)), Some(Verdict::H0));
        }
        assert!((Sprt::bound() - 2.94).abs() < 0.005);
    }

    #[test]
    fn needs_evidence_either_way() {
        let test = Sprt { elo0: 0.0, elo1: 10.0 };
        assert_eq!(test.verdict(Pairs([0, 0, 0, 0, 5])), None);
        assert_eq!(test.verdict(Pairs([10, 100, 300, 200, 40])), Some(Verdict::H1));
    }
}
