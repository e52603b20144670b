//! Fitting how scores become chances, and checking the fit on other games.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ninefold::unstable::training::{self, KNOTS, Knot, SCORE_PER_LOGIT};
use ninefold::{Outcome, Wdl};
use ninefold_shared::{print, write_whole};

use crate::games::{self, RULE_SETS};
use crate::{samples, storage};

const ITERATIONS: usize = 80;
/// Keeps a knot that few positions bear on from running away.
const DAMPING: f64 = 20.0;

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
        let mut weights = storage::load_weights(&self.network)?;
        let observations = self.observe()?;
        for ((rules, head), observations) in
            RULE_SETS.iter().zip(&mut weights.heads).zip(&observations)
        {
            if self.out.is_some() {
                (0..ITERATIONS).for_each(|_| improve(&mut head.calibration, observations));
            }
            print(format_args!(
                "{rules}: {} positions\n{}",
                observations.len(),
                table(&head.calibration, observations)
            ))?;
        }
        self.out.as_ref().map_or(Ok(()), |path| write_whole(path, &weights.to_bytes()))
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

/// One damped Newton step on the likelihood, taking each parameter by itself.
fn improve(knots: &mut [Knot; KNOTS], observations: &[Observation]) {
    let (mut slopes, mut curvatures) = ([[0.0; 2]; KNOTS], [[DAMPING; 2]; KNOTS]);
    for Observation { ply, logit, result } in observations {
        let Wdl { win, draw, loss } = Knot::chances(knots, *ply, *logit);
        let logit = f64::from(*logit);
        let slope = [logit * (result[0] - result[2] - win + loss), result[1] - draw];
        let curvature = [logit * logit * (win + loss - (win - loss).powi(2)), draw * (1.0 - draw)];
        let (before, share) = Knot::locate(*ply);
        for (knot, weight) in [(before, 1.0 - f64::from(share)), (before + 1, f64::from(share))] {
            for field in 0..2 {
                slopes[knot][field] += weight * slope[field];
                curvatures[knot][field] += weight * curvature[field];
            }
        }
    }
    for ((knot, slope), curvature) in knots.iter_mut().zip(slopes).zip(curvatures) {
        let step = |field: usize| (0.7 * slope[field] / curvature[field]).clamp(-0.5, 0.5) as f32;
        knot.slope = (knot.slope + step(0)).max(0.05);
        knot.draw += step(1);
    }
}

/// For each tenth of predicted chance: the mean prediction, the real rate, and the count.
fn table(knots: &[Knot; KNOTS], observations: &[Observation]) -> String {
    let mut tenths = [[[0.0; 3]; 3]; 10];
    for observation in observations {
        let Wdl { win, draw, loss } = Knot::chances(knots, observation.ply, observation.logit);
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
            worst = worst.max((said - came).abs());
            text += &if count > 0.0 {
                format!("{said:10.1}{came:6.1}{count:11}")
            } else {
                " ".repeat(27)
            };
        }
        text.push('\n');
    }
    text + &format!("largest gap: {worst:.1} points")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_curve_that_made_the_results() {
        let truth: [Knot; KNOTS] = std::array::from_fn(|knot| Knot {
            slope: 0.6 + 0.2 * knot as f32,
            draw: knot as f32 / 4.0,
        });
        let observe = |index: usize| {
            let (ply, logit) = (index % 61, (index % 41) as f32 / 10.0 - 2.0);
            let Wdl { win, draw, loss } = Knot::chances(&truth, ply, logit);
            Observation { ply, logit, result: [win, draw, loss] }
        };
        let observations: Vec<Observation> = (0..61 * 41).map(observe).collect();
        let mut knots = [Knot { slope: 0.7, draw: 0.0 }; KNOTS];
        (0..ITERATIONS).for_each(|_| improve(&mut knots, &observations));
        for (found, wanted) in knots.iter().zip(truth) {
            assert!(
                (found.slope - wanted.slope).abs() < 0.03
                    && (found.draw - wanted.draw).abs() < 0.03,
                "{knots:?}"
            );
        }
    }
}
