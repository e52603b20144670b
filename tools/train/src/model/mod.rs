//! The network in floating point, with its gradient.

mod head;
mod linear;
mod lines;
mod matrix;
mod policy;
mod rows;

use ninefold::unstable::training::Weights;

use crate::label::policy_loss;
use crate::samples::Sample;

/// Samples that go through the head together: few enough to stay in the cache.
const CHUNK: usize = 256;

/// The policy's say in the layers that it shares with the score.
const POLICY_WEIGHT: f32 = 0.004;

/// The mean losses of a batch. Training lowers `value + POLICY_WEIGHT * policy`.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
}

/// Working memory for passes over batches.
#[derive(Default)]
pub struct Model {
    rows: rows::Rows,
    activations: head::Activations,
}

impl Model {
    /// The mean loss. With `gradient`, also adds its gradient.
    ///
    /// The batch is reordered.
    pub fn loss(
        &mut self,
        weights: &Weights,
        batch: &mut [Sample],
        mut gradient: Option<&mut Weights>,
    ) -> Loss {
        let bucket_of = |Sample { inputs, .. }: &Sample| {
            u32::from_be_bytes([0, inputs.head, inputs.phase, inputs.forced])
        };
        batch.sort_unstable_by_key(bucket_of);
        self.rows.forward(weights, batch);
        let (mut mean, share) = (Loss::default(), 1.0 / batch.len() as f32);
        for chunk in
            batch.chunk_by(|a, b| bucket_of(a) == bucket_of(b)).flat_map(|run| run.chunks(CHUNK))
        {
            let (head, phase) = (chunk[0].inputs.head as usize, chunk[0].inputs.phase as usize);
            let stack = &weights.heads[head].stacks[phase];
            head::forward(&mut self.activations, &self.rows, stack, chunk);
            let head::Activations { outputs, logits, .. } = &mut self.activations;
            for ((outputs, logits), sample) in outputs.iter_mut().zip(logits).zip(chunk) {
                let (loss, slopes) = sample.label.loss(*outputs);
                mean.value += f64::from(loss * share);
                *outputs = slopes.map(|slope| slope * share);
                if let Some(choice) = sample.choice {
                    let (loss, slopes) = policy_loss(choice, *logits);
                    mean.policy += f64::from(loss * share);
                    *logits = slopes.map(|slope| slope * share * POLICY_WEIGHT);
                }
            }
            if let Some(gradient) = &mut gradient {
                let gradient = &mut gradient.heads[head].stacks[phase];
                head::backward(&mut self.activations, &mut self.rows, stack, chunk, gradient);
            }
        }
        if let Some(gradient) = gradient {
            self.rows.backward(weights, gradient);
        }
        mean
    }
}

#[cfg(test)]
mod tests;
