//! Gradient descent, with checkpoints.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninefold::unstable::training::{self, Kind, Weights};
use ninefold_shared::Progress;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::checkpoint::Checkpoint;
use crate::model::Model;
use crate::samples::Sample;
use crate::{parameters, storage};

pub const BATCH: usize = 32_768;
const WARM_UP_STEPS: f32 = 30.0;
/// After this share of the steps the weights are kept rounded, so the others learn to make up for it.
const ROUNDED_FROM: f32 = 0.85;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Pace {
    /// The learning rate at the start. It falls to zero in a straight line
    #[arg(long, value_parser = fraction, default_value_t = 0.02)]
    pub rate: f32,
    /// The weight decay
    #[arg(long, value_parser = fraction, default_value_t = 0.05)]
    pub decay: f32,
    /// Runs with the same seed, settings and games are the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Steps between checkpoints
    #[arg(long, value_name = "N", default_value = "250")]
    pub save_every: NonZeroU64,
}

pub fn fraction(text: &str) -> Result<f32> {
    let value: f32 = text.parse()?;
    ensure!((0.0..=1.0).contains(&value), "expected a number from 0 to 1");
    Ok(value)
}

pub struct Descent<'a> {
    pub out: &'a Path,
    pub steps: NonZeroU64,
    pub pace: Pace,
}

impl Descent<'_> {
    /// Learns from the batches that `draw` makes, starting from `first` or from a checkpoint of
    /// the same `task`.
    ///
    /// The random numbers depend only on the step, so a resumed run draws what an unbroken one does.
    pub fn run(
        &self,
        task: &str,
        first: impl FnOnce() -> Result<Box<Weights>>,
        mut draw: impl FnMut(u64, &Weights, &mut Pcg64) -> Result<Vec<Sample>>,
    ) -> Result<Box<Weights>> {
        let (steps, path) = (self.steps.get(), self.checkpoint());
        let Pace { rate, decay, seed, save_every } = self.pace;
        let fingerprint =
            crc32fast::hash(format!("{task} {steps} {rate} {decay} {seed}").as_bytes());
        let mut state = match Checkpoint::load(&path, fingerprint)? {
            Some(checkpoint) => {
                ninefold_shared::note(format_args!(
                    "resuming after step {}",
                    checkpoint.optimiser.steps_taken
                ));
                checkpoint
            }
            None => Checkpoint::new(fingerprint, first()?),
        };
        // An output that cannot be written should fail now, and not after hours.
        state.save(&path)?;

        let mut model = Model::default();
        let mut gradient: Box<Weights> = bytemuck::zeroed_box();
        let progress = Progress::new("steps", state.optimiser.steps_taken, steps);
        let mut recent_loss = None;
        for step in state.optimiser.steps_taken..steps {
            let mut batch =
                draw(step, &state.weights, &mut Pcg64::seed_from_u64(seed.rotate_left(32) ^ step))?;
            let loss = model.loss(&state.weights, &mut batch, Some(&mut gradient)).value;
            let (warmth, done) =
                (((step + 1) as f32 / WARM_UP_STEPS).min(1.0), step as f32 / steps as f32);
            state.optimiser.step(
                &mut state.weights,
                &mut gradient,
                rate * warmth * (1.0 - done),
                decay,
            );
            if done >= ROUNDED_FROM {
                parameters::quantise(&mut state.weights);
            }
            let recent = recent_loss.get_or_insert(loss);
            *recent += (loss - *recent) / 20.0;
            progress.advance(1, format!("loss {recent:.6}"));
            if (step + 1) % save_every == 0 {
                state.save(&path)?;
            }
        }
        parameters::round_for_file(&mut state.weights);
        Ok(state.weights)
    }

    /// Writes the network, unless it could overflow, and drops the checkpoint.
    pub fn finish(&self, kind: Kind, weights: Box<Weights>) -> Result<()> {
        training::network(&weights)
            .context("the engine cannot run this network; try more --decay")?;
        storage::save_network(self.out, kind, weights)?;
        Ok(std::fs::remove_file(self.checkpoint())?)
    }

    fn checkpoint(&self) -> PathBuf {
        let mut path = self.out.as_os_str().to_owned();
        path.push(".checkpoint");
        path.into()
    }
}
