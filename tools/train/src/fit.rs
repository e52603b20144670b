//! Fitting a network to games.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ninefold::unstable::training::{self, Augmenter, Weights};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::checkpoint::Checkpoint;
use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::samples::{Sample, Samples};
use crate::{parameters, storage};
use ninefold_shared::Progress;

const BATCH: usize = 16_384;
const WARM_UP_STEPS: f32 = 30.0;

/// Trains and quantises a network. Run it again to go on after a kill.
#[derive(clap::Args)]
pub struct Fit {
    /// Games files, or folders of them
    #[arg(required = true, value_name = "GAMES")]
    pub sources: Vec<PathBuf>,
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The network to start from [default: random weights]
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// How many batches of 16,384 positions to learn from
    #[arg(long, value_name = "N", default_value = "2000")]
    pub steps: NonZeroU64,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Settings {
    /// The learning rate at the start. It falls to zero in a straight line
    #[arg(long, value_parser = fraction, default_value_t = 0.02)]
    pub rate: f32,
    /// The weight decay
    #[arg(long, value_parser = fraction, default_value_t = 0.05)]
    pub decay: f32,
    /// How much of each target comes from the rest of the game and not from its own search
    #[arg(long, value_parser = fraction, default_value_t = 0.65)]
    pub lambda: f32,
    /// Runs with the same seed, settings and games are the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Steps between checkpoints
    #[arg(long, value_name = "N", default_value = "250")]
    pub save_every: NonZeroU64,
}

fn fraction(text: &str) -> Result<f32> {
    let value: f32 = text.parse()?;
    ensure!((0.0..=1.0).contains(&value), "expected a number from 0 to 1");
    Ok(value)
}

impl Fit {
    pub fn run(&self) -> Result<()> {
        let mut samples = Samples::load(&self.sources, self.settings.lambda)?;
        eprintln!("{} positions, and {} held out", samples.training.len(), samples.held_out.len());
        let mut checkpoint_path = self.out.clone().into_os_string();
        checkpoint_path.push(".checkpoint");
        let checkpoint_path = PathBuf::from(checkpoint_path);
        let mut state = self.start(&checkpoint_path, samples.training.len())?;
        // An output that cannot be written should fail now, and not after hours.
        state.save(&checkpoint_path)?;

        let (mut model, augmenter) = (Model::default(), Augmenter::default());
        let mut gradient: Box<Weights> = bytemuck::zeroed_box();
        let progress = Progress::new("steps", state.optimiser.steps_taken, self.steps.get());
        let mut recent_loss = None;
        for step in state.optimiser.steps_taken..self.steps.get() {
            let mut batch = self.draw_batch(step, &samples.training, &augmenter);
            let loss = model.loss(&state.weights, &mut batch, Some(&mut gradient));
            state.optimiser.step(
                &mut state.weights,
                &mut gradient,
                self.rate_at(step),
                self.settings.decay,
            );
            let recent = recent_loss.get_or_insert(loss);
            *recent += (loss - *recent) / 20.0;
            progress.advance(1, format!("loss {recent:.6}"));
            if (step + 1) % self.settings.save_every == 0 {
                state.save(&checkpoint_path)?;
            }
        }
        drop(progress);

        parameters::quantise(&mut state.weights);
        if !samples.held_out.is_empty() {
            eprintln!(
                "held-out loss {:.6}",
                model.loss(&state.weights, &mut samples.held_out, None)
            );
        }
        training::network(&state.weights)
            .context("the engine cannot run this network; try more --decay")?;
        ninefold_shared::write_whole(&self.out, &state.weights.to_bytes())?;
        Ok(std::fs::remove_file(checkpoint_path)?)
    }

    fn start(&self, checkpoint_path: &std::path::Path, positions: usize) -> Result<Checkpoint> {
        let Settings { rate, decay, lambda, seed, .. } = self.settings;
        let run = format!("{positions} {} {rate} {decay} {lambda} {seed}", self.steps);
        let fingerprint = crc32fast::hash(run.as_bytes());
        if let Some(checkpoint) = Checkpoint::load(checkpoint_path, fingerprint)? {
            eprintln!("resuming after step {}", checkpoint.optimiser.steps_taken);
            return Ok(checkpoint);
        }
        let weights = match &self.from {
            Some(path) => storage::load_weights(path)?,
            None => parameters::random(seed),
        };
        Ok(Checkpoint { fingerprint, weights, optimiser: Optimiser::new() })
    }

    /// A batch depends only on its step, so a resumed run learns just what an unbroken one does.
    fn draw_batch(&self, step: u64, samples: &[Sample], augmenter: &Augmenter) -> Vec<Sample> {
        let mut rng = Pcg64::seed_from_u64(self.settings.seed.rotate_left(32) ^ step);
        let mut batch: Vec<Sample> =
            (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
        for sample in &mut batch {
            sample.inputs = augmenter.turn(&sample.inputs, rng.random_range(0..8));
        }
        batch
    }

    fn rate_at(&self, step: u64) -> f32 {
        let warmth = ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
        self.settings.rate * warmth * (1.0 - step as f32 / self.steps.get() as f32)
    }
}
