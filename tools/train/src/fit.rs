//! Fitting a network to games.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::augment::Augmenter;
use crate::descent::{BATCH, Descent, Pace, fraction};
use crate::model::{Loss, Model};
use crate::samples::{Sample, Samples};
use crate::storage;

const LARGEST_BATCH: u64 = 1 << 22;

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
    /// How many batches to learn from
    #[arg(long, value_name = "N", default_value = "2000")]
    pub steps: NonZeroU64,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Settings {
    #[command(flatten)]
    pub pace: Pace,
    /// How much of each target comes from the rest of the game and not from its own search
    #[arg(long, value_parser = fraction, default_value_t = 0.65)]
    pub lambda: f32,
    /// How often a position after ply 44 is drawn, against one before ply 20
    #[arg(long, value_parser = fraction, default_value_t = 0.35)]
    pub late: f32,
    /// Positions in a batch. Large ones cost less each, since they share the encoder's work
    #[arg(long, value_name = "N", default_value_t = BATCH,
        value_parser = RangedU64ValueParser::<usize>::new().range(1..=LARGEST_BATCH))]
    pub batch: usize,
}

impl Fit {
    pub fn run(&self) -> Result<()> {
        let Settings { pace, lambda, late, batch } = self.settings;
        let samples = Samples::load(&self.sources, lambda)?;
        ninefold_shared::note(format_args!(
            "{} positions, and {} held out",
            samples.training.len(),
            samples.held_out.len()
        ));
        let first = || storage::first_weights(self.from.as_deref(), pace.seed);
        let descent = Descent { out: &self.out, steps: self.steps, pace };
        let augmenters = Augmenter::all();
        // The usual batch is left out, so that checkpoints from before the flag still match.
        let batch_note = if batch == BATCH { String::new() } else { format!(" {batch}") };
        let task = format!("fit {} {lambda} {late}{batch_note}", samples.training.len());
        let weights = descent.run(&task, first, |_, _, rng| {
            Ok(self.draw_batch(&samples.training, &augmenters, rng))
        })?;
        if !samples.held_out.is_empty() {
            let (mut model, mut rng) = (Model::default(), Pcg64::seed_from_u64(0));
            let batches = samples.held_out.len().div_ceil(batch);
            let mut mean = Loss::default();
            for _ in 0..batches {
                let mut batch = self.draw_batch(&samples.held_out, &augmenters, &mut rng);
                let Loss { value, policy } = model.loss(&weights, &mut batch, None);
                mean.value += value / batches as f64;
                mean.policy += policy / batches as f64;
            }
            let Loss { value, policy } = mean;
            ninefold_shared::note(format_args!("held-out loss {value:.6}, policy {policy:.4}"));
        }
        descent.finish(samples.kind(), weights)
    }

    fn draw_batch(
        &self,
        samples: &[Sample],
        augmenters: &[Augmenter],
        rng: &mut Pcg64,
    ) -> Vec<Sample> {
        // Late positions have far larger errors, which would drown out the early ones.
        let emphasis: [f32; 82] = std::array::from_fn(|ply| {
            self.settings.late.max(0.01).powf((ply.clamp(20, 44) - 20) as f32 / 24.0)
        });
        let size = self.settings.batch;
        let mut batch = Vec::with_capacity(size);
        while batch.len() < size {
            let drawn: Vec<Sample> =
                (batch.len()..size).map(|_| samples[rng.random_range(0..samples.len())]).collect();
            let is_kept = |sample: &Sample| rng.random::<f32>() < emphasis[usize::from(sample.ply)];
            batch.extend(drawn.into_iter().filter(is_kept));
        }
        for sample in &mut batch {
            let augmenter = &augmenters[rng.random_range(0..augmenters.len())];
            sample.inputs = augmenter.inputs(&sample.inputs);
            sample.choice = sample.choice.map(|choice| augmenter.choice(choice));
        }
        batch
    }
}
