//! Ratings on the logistic Elo scale, fitted to many pairings at once by maximum likelihood.

use super::elo::{Elo, PAIR_SCORES, Pairs, Z, expected_score};

/// The log-odds of one Elo point.
const SLOPE: f64 = std::f64::consts::LN_10 / 400.0;
/// A prior that any game outweighs, in Elo. It keeps a perfect score's rating finite.
const PRIOR_DEVIATION: f64 = 1_000.0;
/// Newton's method overshoots on a logistic curve, unless its steps are limited.
const LONGEST_STEP: f64 = 200.0;
/// The variance of a pair's score between equals that never draw.
const EVEN_VARIANCE: f64 = 0.125;
/// No rating is sought further from zero.
const FURTHEST: f64 = 5_000.0;

/// How some pairs compare with what a lead in Elo predicts. Each field is a sum over the pairs.
#[derive(Clone, Copy, Default)]
struct Residuals {
    /// The score, less the expected one.
    surplus: f64,
    squares: f64,
    /// What `squares` should be if games were independent and never drawn.
    predicted_squares: f64,
}

impl Residuals {
    fn add(mut self, pairs: Pairs, lead: f64) -> Residuals {
        let expected = expected_score(lead);
        for (count, score) in pairs.0.map(|count| count as f64).into_iter().zip(PAIR_SCORES) {
            self.surplus += count * (score - expected);
            self.squares += count * (score - expected).powi(2);
            self.predicted_squares += count * expected * (1.0 - expected) / 2.0;
        }
        self
    }

    /// The share of the predicted variance that was seen. Draws and lopsided openings lower it.
    ///
    /// Two imagined pairs keep a few like results from claiming certainty.
    fn dispersion(self) -> f64 {
        (self.squares + 2.0 * EVEN_VARIANCE) / (self.predicted_squares + 2.0 * EVEN_VARIANCE)
    }
}

/// The rating of an engine from its pairs against opponents whose ratings are known.
///
/// The interval holds the ratings that a score test would not reject. A perfect score is infinite.
pub fn performance(results: &[(f64, Pairs)]) -> Option<Elo> {
    let at = |rating: f64| {
        let add =
            |sum: Residuals, &(opponent, pairs): &(f64, Pairs)| sum.add(pairs, rating - opponent);
        results.iter().fold(Residuals::default(), add)
    };
    let estimate = root(|rating| at(rating).surplus);
    let dispersion = if estimate.is_finite() { at(estimate).dispersion() } else { 1.0 };
    let [low, high] = [Z, -Z].map(|z| {
        root(|rating| at(rating).surplus - z * (dispersion * at(rating).predicted_squares).sqrt())
    });
    results.iter().any(|(_, pairs)| pairs.count() > 0).then_some(Elo { estimate, low, high })
}

/// Where a function goes from above zero to below it, by bisection.
fn root(falling: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (-FURTHEST, FURTHEST);
    if falling(low) <= 0.0 {
        return f64::NEG_INFINITY;
    } else if falling(high) >= 0.0 {
        return f64::INFINITY;
    }
    while high - low > 1e-3 {
        let middle = (low + high) / 2.0;
        *if falling(middle) > 0.0 { &mut low } else { &mut high } = middle;
    }
    low
}

/// The Bradley-Terry ratings of `count` engines, which average zero.
///
/// Each pairing is two engines and the first one's pairs.
pub fn fit(count: usize, pairings: &[([usize; 2], Pairs)]) -> Vec<Elo> {
    let mut ratings = vec![0.0; count];
    let mut covariance = Vec::new();
    for _ in 0..100 {
        let gradient;
        (gradient, covariance) = gradient_and_covariance(&ratings, pairings);
        let steps: Vec<f64> = covariance.iter().map(|row| dot(row, &gradient)).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        if longest < 1e-3 {
            break;
        }
        let scale = (LONGEST_STEP / longest).min(1.0);
        ratings.iter_mut().zip(steps).for_each(|(rating, step)| *rating += scale * step);
    }
    let add = |sum: Residuals, &([a, b], pairs): &([usize; 2], Pairs)| {
        sum.add(pairs, ratings[a] - ratings[b])
    };
    let dispersion = pairings.iter().fold(Residuals::default(), add).dispersion();
    // The mean rating is known only from the prior, and is no part of a difference from the mean.
    let variance_of_mean = PRIOR_DEVIATION.powi(2) / count as f64;
    let elo = |(engine, &estimate): (usize, &f64)| {
        let error = Z * (dispersion * (covariance[engine][engine] - variance_of_mean)).sqrt();
        Elo { estimate, low: estimate - error, high: estimate + error }
    };
    ratings.iter().enumerate().map(elo).collect()
}

/// The log-likelihood's gradient, and the inverse of its information matrix.
fn gradient_and_covariance(
    ratings: &[f64],
    pairings: &[([usize; 2], Pairs)],
) -> (Vec<f64>, Vec<Vec<f64>>) {
    let prior = PRIOR_DEVIATION.powi(-2);
    let mut gradient: Vec<f64> = ratings.iter().map(|rating| -prior * rating).collect();
    let mut information = vec![vec![0.0; ratings.len()]; ratings.len()];
    (0..ratings.len()).for_each(|engine| information[engine][engine] = prior);
    for &([a, b], pairs) in pairings {
        let residuals = Residuals::default().add(pairs, ratings[a] - ratings[b]);
        // A pair is two games.
        let pull = 2.0 * SLOPE * residuals.surplus;
        let weight = (2.0 * SLOPE).powi(2) * residuals.predicted_squares;
        for (engine, opponent, pull) in [(a, b, pull), (b, a, -pull)] {
            gradient[engine] += pull;
            information[engine][engine] += weight;
            information[engine][opponent] -= weight;
        }
    }
    (gradient, invert(information))
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no row swaps.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        matrix[index] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It scores 3 in 4, which is a lead of 400 log10(3) Elo.
    const AHEAD: Pairs = Pairs([50, 0, 400, 0, 550]);
    const LEAD: f64 = 190.85;

    #[test]
    fn one_pairing_gives_its_own_elo() {
        let (direct, known) = (AHEAD.elo().unwrap(), performance(&[(1_000.0, AHEAD)]).unwrap());
        assert!((known.estimate - 1_000.0 - LEAD).abs() < 0.01, "{known}");
        assert!((known.low - 1_000.0 - direct.low).abs() < 1.0, "{known} {direct}");
        let fitted = fit(2, &[([0, 1], AHEAD)])[0];
        assert!((2.0 * fitted.high - direct.high).abs() < 1.0, "{fitted} {direct}");
    }

    #[test]
    fn engines_that_never_met_are_rated_through_the_others() {
        let ratings = fit(3, &[([0, 1], AHEAD), ([1, 2], AHEAD)]);
        for (rating, expected) in ratings.iter().zip([LEAD, 0.0, -LEAD]) {
            assert!((rating.estimate - expected).abs() < 0.1, "{rating}");
        }
    }

    #[test]
    fn perfect_scores_and_separate_groups_claim_no_certainty() {
        let perfect = Pairs([0, 0, 0, 0, 10]);
        let rating = performance(&[(1_000.0, perfect)]).unwrap();
        assert!(rating.high.is_infinite() && (1_200.0..1_400.0).contains(&rating.low), "{rating}");
        assert_eq!(performance(&[(1_000.0, Pairs::default())]), None);
        for rating in fit(4, &[([0, 1], AHEAD), ([2, 3], perfect)]) {
            assert!(rating.high - rating.low > 1_500.0, "{rating}");
        }
    }
}
