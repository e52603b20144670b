//! Training the network that guides the solver under `standard`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ninefold::unstable::training::{self, Kind, Question};
use ninefold::{Network, Player, Position, Rules, Symmetry};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::descent::{BATCH, Descent, Pace};
use crate::samples::Sample;
use crate::{games, rollout, storage};

/// Walks start at these plies of the games.
const PLIES: RangeInclusive<usize> = 22..=36;
/// The walks follow a copy of the network that is renewed this often.
const STEPS_BETWEEN_COPIES: u64 = 5;

/// Trains the solver's guide. Run it again to go on after a kill.
#[derive(clap::Args)]
pub struct TrainGuide {
    /// Games files, or folders of them, to take positions from
    #[arg(required = true, value_name = "GAMES")]
    sources: Vec<PathBuf>,
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The network to start from: one that plays, or an earlier guide [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many batches of 32,768 positions to learn from
    #[arg(long, value_name = "N", default_value = "4000")]
    steps: NonZeroU64,
    #[command(flatten)]
    pace: Pace,
}

impl TrainGuide {
    pub fn run(&self) -> Result<()> {
        let starts = self.starts()?;
        let first = || storage::first_weights(self.from.as_deref(), self.pace.seed);
        let descent = Descent { out: &self.out, steps: self.steps, pace: self.pace };
        let mut network = None;
        let weights =
            descent.run(&format!("guide {}", starts.len()), first, |step, weights, rng| {
                let network = match &mut network {
                    Some(network) if !step.is_multiple_of(STEPS_BETWEEN_COPIES) => network,
                    old => old.insert(training::network(weights)?),
                };
                Ok(draw_batch(network, &starts, rng))
            })?;
        descent.finish(Kind::Guide, weights)
    }

    fn starts(&self) -> Result<Vec<Position>> {
        let (mut starts, mut rng) = (Vec::new(), Pcg64::seed_from_u64(self.pace.seed));
        games::for_each(&self.sources, |game| {
            let positions = game.positions()?;
            let is_open = |position: &&Position| {
                training::settled_outcome(position, Rules::Standard).is_none()
            };
            starts.extend(positions.get(rng.random_range(PLIES)).filter(is_open));
            Ok(())
        })?;
        ensure!(!starts.is_empty(), "the games are all too short");
        Ok(starts)
    }
}

fn draw_batch(network: &Network, starts: &[Position], rng: &mut Pcg64) -> Vec<Sample> {
    let mut batch = Vec::new();
    for _ in 0..BATCH {
        let (Some(start), Some(symmetry)) = (starts.choose(rng), Symmetry::all().choose(rng))
        else {
            break;
        };
        let question =
            Question { attacker: Player::BOTH[rng.random_range(0..2)], rules: Rules::Standard };
        rollout::walk(network, question, symmetry.position(start), rng, &mut batch);
        if batch.len() >= BATCH {
            break;
        }
    }
    batch
}
