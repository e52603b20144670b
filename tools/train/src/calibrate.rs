//! Fitting how scores become chances, and checking the fit on other games.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ninefold::unstable::training::{
    self, Calibration, Knot, LOGIT_KNOTS, NetworkFile, PLY_KNOTS, SCORE_PER_LOGIT,
};
use ninefold::{Outcome, Wdl};
use ninefold_shared::print;

use crate::games::{self, RULE_SETS};
use crate::{parameters, samples, storage};

/// A tenth with fewer positions comes from too few games to show a gap.
const LEAST_POSITIONS: f64 = 500.0;
const ITERATIONS: usize = 250;
/// How hard a knot is pulled toward those at the plies beside it. That settles the ones that few
/// positions bear on.
const SMOOTHING: f64 = 4.0;

/// Compares a network's chances with the results of its games, from `selfplay --no-exploring`.
#[derive(clap::Args)]
pub struct Calibrate {
    /// Games files, or folders of them
    #[arg(required = true, value_name = "GAMES")]
    pub sources: Vec<PathBuf>,
    /// The network that played them
    #[arg(long, value_name = "FILE")]
    pub network: PathBuf,
    /// First fits the chances to the games, and writes the network with them here
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// A searched position that was not proven, and how its game ended.
struct Observation {
    ply: usize,
    logit: f32,
    /// 1 for the result that came, among win, draw and loss for the side to move.
    result: [f64; 3],
}

impl Calibrate {
    pub fn run(&self) -> Result<()> {
        let NetworkFile { kind, mut weights } = storage::load_player(&self.network)?;
        let observations = self.observe()?;
        for ((rules, head), observations) in
            RULE_SETS.iter().zip(&mut weights.heads).zip(&observations)
        {
            if observations.is_empty() {
                print(format_args!("{rules}: no positions, so nothing is fitted or checked"))?;
                continue;
            }
            ensure!(
                kind.heads().contains(&(*rules as usize)),
                "some games are under {rules}, which this network does not play"
            );
            if self.out.is_some() {
                head.calibration = fit(observations);
            }
            print(format_args!(
                "{rules}: {} positions\n{}",
                observations.len(),
                table(&head.calibration, observations)
            ))?;
        }
        self.out.as_ref().map_or(Ok(()), |path| storage::save_network(path, kind, weights))
    }

    fn observe(&self) -> Result<[Vec<Observation>; 2]> {
        let mut observations = [Vec::new(), Vec::new()];
        games::for_each(&self.sources, |game| {
            let explores =
                game.moves.iter().any(|played| played.exploring && played.score.is_some());
            ensure!(!explores, "its games were not played with --no-exploring");
            let positions = game.positions()?;
            let outcome = training::settled_outcome(&positions[game.moves.len()], game.rules)
                .context("a game is unfinished")?;
            for (played, position) in game.moves.iter().zip(&positions) {
                let Some(score) = played.score.filter(|&score| !samples::is_proof(score)) else {
                    continue;
                };
                let side = position.side_to_move();
                let result = [Outcome::Win(side), Outcome::Draw, Outcome::Win(!side)]
                    .map(|kind| f64::from(kind == outcome));
                let logit = f32::from(score) / SCORE_PER_LOGIT;
                observations[game.rules as usize].push(Observation {
                    ply: position.ply(),
                    logit,
                    result,
                });
            }
            Ok(())
        })?;
        Ok(observations)
    }
}

/// One Newton step on the likelihood, taking each parameter by itself.
fn improve(calibration: &mut Calibration, observations: &[Observation]) {
    // For each field of each knot, the slope and the curvature.
    let mut sums = [[[(0.0, 0.0); 2]; LOGIT_KNOTS.len()]; PLY_KNOTS.len()];
    let mut add = |row: usize, column: usize, weight: f64, terms: [(f64, f64); 2]| {
        for (sum, (slope, curvature)) in sums[row][column].iter_mut().zip(terms) {
            *sum = (sum.0 + weight * slope, sum.1 + weight * curvature);
        }
    };
    for &Observation { ply, logit, result } in observations {
        let Wdl { win, draw, loss } = calibration.chances(ply, logit);
        let surprise = f64::from(logit.signum()) * (result[0] - result[2] - win + loss);
        let terms = [
            (surprise, win + loss - (win - loss).powi(2)),
            (result[1] - draw, draw * (1.0 - draw)),
        ];
        for (row, column, weight) in Calibration::corners(ply, logit) {
            add(row, column, weight.into(), terms);
        }
    }
    for (row, other) in (1..PLY_KNOTS.len()).flat_map(|row| [(row, row - 1), (row - 1, row)]) {
        for (column, (own, other)) in
            calibration.0[row].iter().zip(calibration.0[other]).enumerate()
        {
            let gaps = [other.lead - own.lead, other.draw - own.draw];
            add(row, column, SMOOTHING, gaps.map(|gap| (gap.into(), 1.0)));
        }
    }
    for (knots, sums) in calibration.0.iter_mut().zip(sums) {
        for (knot, sums) in knots.iter_mut().zip(sums) {
            let [lead, draw] =
                sums.map(|(slope, curvature)| (0.8 * slope / curvature).clamp(-0.5, 0.5) as f32);
            *knot = Knot { lead: knot.lead + lead, draw: knot.draw + draw };
        }
        // A higher score must never show as a lower chance.
        let leads =
            rising(knots.iter().zip(sums).map(|(knot, sums)| (knot.lead.max(0.0), sums[0].1)));
        let draws = rising(knots.iter().zip(sums).map(|(knot, sums)| (-knot.draw, sums[1].1)));
        *knots = std::array::from_fn(|column| Knot { lead: leads[column], draw: -draws[column] });
        knots[0].lead = 0.0;
    }
}

/// The nearest values that never fall, to values with weights: each run that falls takes its mean.
fn rising(values: impl Iterator<Item = (f32, f64)>) -> Vec<f32> {
    let mut runs: Vec<(f64, f64, usize)> = Vec::new();
    for (value, mut weight) in values {
        let (mut mean, mut length) = (f64::from(value), 1);
        while let Some((higher, its_weight, its_length)) = runs.pop_if(|run| run.0 > mean) {
            mean = (mean * weight + higher * its_weight) / (weight + its_weight);
            (weight, length) = (weight + its_weight, length + its_length);
        }
        runs.push((mean, weight, length));
    }
    runs.into_iter().flat_map(|(mean, _, length)| vec![mean as f32; length]).collect()
}

fn fit(observations: &[Observation]) -> Calibration {
    let mut calibration = parameters::first_calibration();
    (0..ITERATIONS).for_each(|_| improve(&mut calibration, observations));
    calibration
}

/// For each tenth of predicted chance: the mean prediction, the real rate, and the count.
fn table(calibration: &Calibration, observations: &[Observation]) -> String {
    let mut tenths = [[[0.0; 3]; 3]; 10];
    for observation in observations {
        let Wdl { win, draw, loss } = calibration.chances(observation.ply, observation.logit);
        for (kind, chance) in [win, draw, loss].into_iter().enumerate() {
            let [count, said, came] = &mut tenths[((chance * 10.0) as usize).min(9)][kind];
            (*count, *said, *came) =
                (*count + 1.0, *said + chance, *came + observation.result[kind]);
        }
    }
    let mut text = format!(
        "{:>27}{:>27}{:>27}\n",
        "win said  real  positions", "draw said  real  positions", "loss said  real  positions"
    );
    let mut worst: f64 = 0.0;
    for row in tenths {
        for [count, said, came] in row {
            let (said, came) = (100.0 * said / count, 100.0 * came / count);
            if count >= LEAST_POSITIONS {
                worst = worst.max((said - came).abs());
            }
            text += &if count > 0.0 {
                format!("{said:10.1}{came:6.1}{count:11}")
            } else {
                " ".repeat(27)
            };
        }
        text.push('\n');
    }
    text + &format!(
        "largest gap: {worst:.1} points, in tenths of {LEAST_POSITIONS} positions or more"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_curve_that_made_the_results() {
        let knot = |ply: f32, logit: f32| Knot {
            lead: (0.6 + ply / 100.0) * logit.asinh(),
            draw: ply / 80.0 - logit / 4.0,
        };
        let truth = Calibration(PLY_KNOTS.map(|ply| LOGIT_KNOTS.map(|logit| knot(ply, logit))));
        let observe = |index: usize| {
            let (ply, logit) = (index % 61, (index % 41) as f32 / 10.0 - 2.0);
            let Wdl { win, draw, loss } = truth.chances(ply, logit);
            Observation { ply, logit, result: [win, draw, loss] }
        };
        let observations: Vec<Observation> = (0..61 * 41 * 8).map(observe).collect();
        let found = fit(&observations);
        for Observation { ply, logit, result } in observations {
            let Wdl { win, draw, .. } = found.chances(ply, logit);
            assert!((win - result[0]).abs() < 0.02 && (draw - result[1]).abs() < 0.02, "{found:?}");
        }
    }
}
