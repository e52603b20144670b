//! The network in floating point, with its gradient.

mod head;
mod linear;
mod rows;

use ninefold::unstable::training::Weights;

use crate::samples::Sample;

/// Samples that go through the head together: few enough to stay in the cache.
const CHUNK: usize = 256;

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
    ) -> f64 {
        let bucket_of = |sample: &Sample| (sample.inputs.head, sample.inputs.forced);
        batch.sort_unstable_by_key(bucket_of);
        self.rows.forward(weights, batch);
        let mut total = 0.0;
        for chunk in
            batch.chunk_by(|a, b| bucket_of(a) == bucket_of(b)).flat_map(|run| run.chunks(CHUNK))
        {
            let number = usize::from(chunk[0].inputs.head);
            head::forward(&mut self.activations, &self.rows, &weights.heads[number], chunk);
            for (outputs, sample) in self.activations.outputs.iter_mut().zip(chunk) {
                let (loss, slopes) = sample.label.loss(*outputs);
                total += f64::from(loss);
                *outputs = slopes.map(|slope| slope / batch.len() as f32);
            }
            if let Some(gradient) = &mut gradient {
                let (head, gradient) = (&weights.heads[number], &mut gradient.heads[number]);
                head::backward(&mut self.activations, &mut self.rows, head, chunk, gradient);
            }
        }
        if let Some(gradient) = gradient {
            self.rows.backward(weights, gradient);
        }
        total / batch.len() as f64
    }
}

#[cfg(test)]
mod tests;
