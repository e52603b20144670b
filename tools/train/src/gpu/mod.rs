//! Self-play and training on a GPU, in turn, with the games kept in its memory.

mod device;
mod kernels;
mod memory;
mod model;
mod optimiser;
mod selfplay;
mod tables;

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Context, Result};
use ninefold::Rules;
use ninefold::unstable::training::{self, Kind, Weights};
use ninefold_shared::Progress;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use self::model::Model;
use self::optimiser::Optimiser;
use self::selfplay::{Play, Window};
use crate::descent::{Schedule, batch_size, fraction};
use crate::{parameters, storage};

/// Plays and learns on an NVIDIA GPU. It writes the network after each round, and keeps no games.
#[derive(clap::Args)]
pub struct TrainOnGpu {
    /// The network to start from
    #[arg(long, value_name = "FILE")]
    from: PathBuf,
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The rule set to learn
    #[arg(long, default_value_t)]
    rules: Rules,
    /// How often to play some games and then take some steps
    #[arg(long, value_name = "N", default_value = "100")]
    rounds: NonZeroU32,
    /// Training steps in each round
    #[arg(long, value_name = "N", default_value = "500")]
    steps: NonZeroU32,
    /// Positions in a batch
    #[arg(long, value_name = "N", default_value_t = 262_144, value_parser = batch_size())]
    batch: usize,
    /// The learning rate at the start. It falls to zero in a straight line
    #[arg(long, value_parser = fraction, default_value_t = 0.005)]
    rate: f32,
    /// The weight decay
    #[arg(long, value_parser = fraction, default_value_t = 0.02)]
    decay: f32,
    /// How often a position after ply 44 is drawn, against one before ply 20
    #[arg(long, value_parser = fraction, default_value_t = 0.5)]
    late: f32,
    /// Picks the games and batches. Runs still differ, since sums are taken in no fixed order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    play: Play,
}

impl TrainOnGpu {
    pub fn run(&self) -> Result<()> {
        let mut weights = storage::load_player(&self.from)?.weights;
        parameters::revive(&mut weights, self.seed);
        weights.heads = [weights.heads[self.rules as usize]; 2];
        let openings = self.play.openings()?;
        let device = kernels::load(self.rules)?;
        let model = Model::new(&device, &weights, self.batch)?;
        let mut optimiser = Optimiser::new(&device)?;
        let mut window = Window::new(&device, &self.play, &openings)?;

        let (rounds, steps) = (NonZeroU64::from(self.rounds), NonZeroU64::from(self.steps));
        let schedule = Schedule { steps: rounds.saturating_mul(steps), rate: self.rate };
        let mut rng = Pcg64::seed_from_u64(self.seed);
        let progress = Progress::new("rounds", 0, rounds.get());
        for round in 0..rounds.get() {
            model.prepare_to_play()?;
            let positions = window.play_round(rng.random())?;
            for step in round * steps.get()..(round + 1) * steps.get() {
                model.add_gradient(window.samples(), self.late, rng.random())?;
                optimiser.step(schedule.rate_at(step), self.decay, schedule.is_rounded_at(step))?;
            }
            let [value, policy] = model.take_losses()?.map(|sum| sum / steps.get() as f32);
            model.read("weights", &mut weights)?;
            self.save(weights.clone())?;
            progress
                .advance(1, format!("{positions} positions, loss {value:.6}, policy {policy:.4}"));
        }
        Ok(())
    }

    fn save(&self, mut weights: Box<Weights>) -> Result<()> {
        parameters::round_for_file(&mut weights);
        weights.heads[1] = weights.heads[0];
        training::network(&weights)
            .context("the engine cannot run this network; try more --decay")?;
        storage::save_network(&self.out, Kind::Specialist(self.rules), weights)
    }
}

#[cfg(test)]
mod tests;
