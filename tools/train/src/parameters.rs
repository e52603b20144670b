//! The weights as a list of tensors: how each starts out, and the range that it must keep to.

use ninefold::unstable::training::{
    Calibration, EMBEDDING, ENCODER, FREE_MOVE, Knot, L1_LIMIT, L1_STEP, L2_LIMIT, L2_STEP,
    LOGIT_KNOTS, PLY_KNOTS, POLICY_LIMIT, POLICY_STEP, Weights,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub struct Tensor<'a> {
    pub values: &'a mut [f32],
    /// The length of a row, if it is a matrix.
    pub columns: Option<usize>,
    /// Values start evenly spread between minus this and this.
    spread: f32,
    /// Its learning rate, as a share of the run's.
    pub pace: f32,
    /// No value may be larger.
    pub limit: f32,
    /// The engine rounds values to multiples of this.
    step: Option<f32>,
}

/// Ten rows add up in each lane, so at full pace their steps would saturate it.
const ROW_PACE: f32 = 0.1;
const LINE_PACE: f32 = 0.3;
/// The policy has no layer after it to scale it up, so its weights are larger.
const POLICY_PACE: f32 = 3.0;
/// Finer differences change nothing that the engine keeps, and make the file compress badly.
const FILE_STEP: f32 = 1.0 / 4096.0;
const NO_LIMIT: f32 = 32.0;
const FIRST_RISK: f32 = 64.0;

fn matrix<const N: usize>(rows: &mut [[f32; N]], spread: f32) -> Tensor<'_> {
    Tensor { columns: Some(N), ..vector(rows.as_flattened_mut(), spread) }
}

fn vector(values: &mut [f32], spread: f32) -> Tensor<'_> {
    Tensor { values, columns: None, spread, pace: 1.0, limit: NO_LIMIT, step: None }
}

/// Everything that gradient descent learns, always in the same order.
pub fn tensors(weights: &mut Weights) -> Vec<Tensor<'_>> {
    // The more terms a sum has, the smaller they start, or the lanes would start out saturated.
    let embedding_spread = 3.2 / (ENCODER as f32).sqrt();
    let row_spread = 0.24 / (EMBEDDING as f32).sqrt();
    let mut all = vec![
        matrix(&mut weights.encoder, 0.4),
        vector(&mut weights.encoder_bias, 0.0),
        Tensor { pace: 0.5, ..matrix(&mut weights.embedding, embedding_spread) },
        Tensor { pace: ROW_PACE, ..matrix(&mut weights.forced, row_spread) },
    ];
    all.extend(
        weights
            .boards
            .iter_mut()
            .map(|board| Tensor { pace: ROW_PACE, ..matrix(board, row_spread) }),
    );
    for stack in weights.heads.iter_mut().flat_map(|head| &mut head.stacks) {
        for (forced, l1) in stack.l1_buckets.iter_mut().enumerate() {
            all.extend([
                vector(&mut l1.accumulator_bias, 0.0),
                Tensor { limit: L1_LIMIT, step: Some(L1_STEP), ..matrix(&mut l1.weights, 0.25) },
                vector(&mut l1.bias, 0.0),
            ]);
            if forced != FREE_MOVE {
                let (limit, step, pace) = (POLICY_LIMIT, Some(POLICY_STEP), POLICY_PACE);
                all.push(Tensor { limit, step, pace, ..matrix(&mut l1.policy, 0.0) });
                all.push(vector(&mut l1.policy_bias, 0.0));
            }
        }
        all.extend([
            Tensor { limit: L2_LIMIT, step: Some(L2_STEP), ..matrix(&mut stack.l2, 0.4) },
            vector(&mut stack.l2_bias, 0.0),
            Tensor { limit: L2_LIMIT, ..vector(stack.outputs.as_flattened_mut(), 0.3) },
            vector(&mut stack.output_bias, 0.0),
        ]);
    }
    all.push(Tensor { pace: LINE_PACE, ..matrix(&mut weights.lines, 0.0) });
    all
}

/// A network that knows nothing.
pub fn random(seed: u64) -> Box<Weights> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut weights: Box<Weights> = bytemuck::zeroed_box();
    for tensor in tensors(&mut weights) {
        tensor.values.fill_with(|| rng.random_range(-1.0..1.0) * tensor.spread);
    }
    // L1 buckets share the layers after them, so their units should start out meaning the same.
    let head = &mut weights.heads[0];
    let mut stack = head.stacks[0];
    stack.l1_buckets[0].accumulator_bias.fill(0.3);
    stack.l1_buckets = [stack.l1_buckets[0]; FREE_MOVE + 1];
    stack.output_bias[1] = FIRST_RISK.log2();
    head.stacks.fill(stack);
    head.calibration = first_calibration();
    weights.heads[1] = weights.heads[0];
    weights
}

/// Gives random incoming weights to each unit that has none, as after reading a narrower network.
///
/// Such a unit could never learn. Its outgoing weights stay zero, so the evaluation is unchanged.
pub fn revive(weights: &mut Weights, seed: u64) {
    for (tensor, fresh) in tensors(weights).into_iter().zip(tensors(&mut random(seed))) {
        let Some(columns) = tensor.columns else { continue };
        for column in 0..columns {
            let incoming = (column..tensor.values.len()).step_by(columns);
            if incoming.clone().all(|index| tensor.values[index] == 0.0) {
                // Trained inputs are larger than those that the first weights are scaled for.
                incoming.for_each(|index| tensor.values[index] = fresh.values[index] / 2.0);
            }
        }
    }
}

/// Rounds the weights that the engine keeps as small integers.
pub fn quantise(weights: &mut Weights) {
    for tensor in tensors(weights) {
        if let Some(step) = tensor.step {
            round(tensor.values, step);
        }
    }
}

/// Rounds every weight, as the last step of training.
pub fn round_for_file(weights: &mut Weights) {
    for tensor in tensors(weights) {
        round(tensor.values, tensor.step.unwrap_or(FILE_STEP));
    }
}

fn round(values: &mut [f32], step: f32) {
    values.iter_mut().for_each(|value| *value = (*value / step).round() * step);
}

/// What a network starts with: the lead grows in step with the score.
pub fn first_calibration() -> Calibration {
    Calibration(PLY_KNOTS.map(|_| LOGIT_KNOTS.map(|logit| Knot { lead: 0.7 * logit, draw: 0.0 })))
}
