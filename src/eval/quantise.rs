//! From stored weights to integer tables.
//!
//! The encoder runs here, once for each pattern, so its size costs the search nothing. Sums are
//! taken in a fixed order and never fused, which gives the same tables on every processor.

use super::error::NetworkError;
use super::features::features;
use super::layers::{
    ACCUMULATOR_ONE, ACTIVE_ONE, Bucket, DOUBLING, HIDDEN_ONE, L1_SHIFT, L1Layer, L2_SHIFT,
    L2Layer, OUTPUT_SHIFT, POLICY_SHIFT, Row, Tables,
};
use super::simd::{Kernel, SimdPath};
use super::weights::{
    EMBEDDING, ENCODER, L1_LIMIT, L1_STEP, L1Weights, L2_LIMIT, L2_STEP, POLICY_LIMIT, POLICY_STEP,
    SCORE_PER_LOGIT, StackWeights, WIDTH, Weights,
};
use crate::game::Pattern;

/// No bias is larger, which leaves room in 32 bits for the products.
const BIAS_LIMIT: f32 = 64.0;
/// No table row or lane bias is larger. With the check on their sum, lanes never wrap.
const ACCUMULATOR_LIMIT: f32 = (i16::MAX / ACCUMULATOR_ONE) as f32;

pub(super) fn fill(tables: &mut Tables, weights: &Weights) -> Result<(), NetworkError> {
    within("layers", weights.values(), 1e4)?;
    for (head, weights) in tables.heads.iter_mut().zip(&weights.heads) {
        for (stack, weights) in head.stacks.iter_mut().zip(&weights.stacks) {
            for (bucket, weights) in stack.buckets.iter_mut().zip(&weights.l1_buckets) {
                fill_bucket(bucket, weights)?;
            }
            fill_l2(&mut stack.l2, weights)?;
        }
        head.calibration = weights.calibration;
    }
    Kernel::new(SimdPath::fastest()).accelerate(
        #[inline(always)]
        || fill_all_rows(tables, weights),
    )
}

#[inline(always)]
fn fill_all_rows(tables: &mut Tables, weights: &Weights) -> Result<(), NetworkError> {
    let mut embeddings = vec![[0.0; EMBEDDING]; Pattern::COUNT];
    for (embedding, pattern) in embeddings.iter_mut().zip(Pattern::all()) {
        *embedding = embed(weights, pattern);
    }
    let mut reach = [0.0; WIDTH];
    for (rows, matrix) in tables.boards.iter_mut().zip(&weights.boards) {
        add_to(&mut reach, &fill_rows(rows.iter_mut(), &embeddings, matrix), 1.0);
    }
    for half in 0..2 {
        let matrix = weights.forced.map(|row| row.as_chunks::<WIDTH>().0[half]);
        let rows = tables.forced.iter_mut().map(|lanes| &mut lanes[half]);
        let mut reach = reach;
        add_to(&mut reach, &fill_rows(rows, &embeddings, &matrix), 1.0);
        let stacks = weights.heads.iter().flat_map(|head| &head.stacks);
        for l1 in stacks.flat_map(|stack| &stack.l1_buckets) {
            let mut reach = reach;
            add_to(&mut reach, &l1.accumulator_bias.as_chunks().0[half].map(f32::abs), 1.0);
            within("accumulator", &reach, ACCUMULATOR_LIMIT)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn embed(weights: &Weights, pattern: Pattern) -> [f32; EMBEDDING] {
    let mut hidden = weights.encoder_bias;
    let mut bits = features(pattern);
    while bits != 0 {
        add_to(&mut hidden, &weights.encoder[bits.trailing_zeros() as usize], 1.0);
        bits &= bits - 1;
    }
    // Most units are off. They are left out with no branch, since it could not be predicted.
    let (mut active, mut count) = ([0; ENCODER], 0);
    for (index, &unit) in hidden.iter().enumerate() {
        active[count] = index;
        count += usize::from(unit > 0.0);
    }
    weighted_sum(active[..count].iter().map(|&index| (hidden[index], &weights.embedding[index])))
}

/// Fills one row for each embedding, and returns the largest size that each lane takes.
#[inline(always)]
fn fill_rows<'a>(
    rows: impl Iterator<Item = &'a mut Row>,
    embeddings: &[[f32; EMBEDDING]],
    matrix: &[[f32; WIDTH]; EMBEDDING],
) -> [f32; WIDTH] {
    let mut largest = [0.0; WIDTH];
    for (row, embedding) in rows.zip(embeddings) {
        let lanes = weighted_sum(embedding.iter().copied().zip(matrix));
        for ((stored, largest), lane) in row.0.iter_mut().zip(&mut largest).zip(lanes) {
            *stored = round_lane(lane);
            *largest = if lane.abs() > *largest { lane.abs() } else { *largest };
        }
    }
    largest
}

fn fill_bucket(bucket: &mut Bucket, weights: &L1Weights) -> Result<(), NetworkError> {
    within("first hidden layer", weights.weights.as_flattened(), L1_LIMIT)?;
    within("first hidden layer", &weights.bias, BIAS_LIMIT)?;
    within("policy", weights.policy.as_flattened(), POLICY_LIMIT)?;
    within("policy", &weights.policy_bias, BIAS_LIMIT)?;
    for (lane, row) in weights.weights.iter().enumerate() {
        bucket.accumulator_bias[lane / WIDTH].0[lane % WIDTH] =
            round_lane(weights.accumulator_bias[lane]);
        for (output, weight) in row.iter().enumerate() {
            set_weight(&mut bucket.l1, lane, output, weight / L1_STEP);
        }
        for (cell, row) in weights.policy.iter().enumerate() {
            set_weight(&mut bucket.policy, lane, cell, row[lane] / POLICY_STEP);
        }
    }
    let one = ACTIVE_ONE as f32;
    bucket.l1.bias = weights.bias.map(|bias| round_bias(bias, one / L1_STEP, L1_SHIFT));
    for (stored, bias) in bucket.policy.bias.iter_mut().zip(weights.policy_bias) {
        *stored = round_bias(bias, one / POLICY_STEP, POLICY_SHIFT);
    }
    Ok(())
}

fn set_weight(layer: &mut L1Layer, lane: usize, output: usize, steps: f32) {
    let steps = round(steps) as i8;
    layer.by_quad[lane / 4][output][lane % 4] = steps;
    layer.by_pair[lane / 2][output][lane % 2] = steps.into();
}

fn fill_l2(l2: &mut L2Layer, weights: &StackWeights) -> Result<(), NetworkError> {
    within("later layers", weights.l2.as_flattened(), L2_LIMIT)?;
    within("later layers", weights.outputs.as_flattened(), L2_LIMIT)?;
    within("later layers", &weights.l2_bias, BIAS_LIMIT)?;
    within("later layers", &weights.output_bias, BIAS_LIMIT)?;
    for (input, row) in weights.l2.iter().enumerate() {
        for (unit, weight) in row.iter().enumerate() {
            let steps = (weight / L2_STEP).round() as i16;
            l2.by_pair[input / 2][unit][input % 2] = steps;
        }
    }
    let one = f32::from(HIDDEN_ONE);
    l2.bias = weights.l2_bias.map(|bias| round_bias(bias, one / L2_STEP, L2_SHIFT));
    for (output, unit) in [SCORE_PER_LOGIT, DOUBLING as f32].into_iter().enumerate() {
        let scale = unit * (1 << OUTPUT_SHIFT) as f32;
        l2.outputs[output] =
            weights.outputs[output].map(|weight| (weight * scale / one).round() as i32);
        l2.output_bias[output] = round_bias(weights.output_bias[output], scale, OUTPUT_SHIFT);
    }
    Ok(())
}

/// The bias includes half a step, so that the shift after the sum rounds to nearest.
fn round_bias(bias: f32, one: f32, shift: i32) -> i32 {
    (bias * one).round() as i32 + (1 << (shift - 1))
}

#[inline(always)]
fn round_lane(lane: f32) -> i16 {
    round(lane * f32::from(ACCUMULATOR_ONE))
}

/// Adding 1.5 × 2²³ leaves the rounded value in the low bits. Unlike `f32::round`, that vectorises.
#[inline(always)]
fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

fn within(part: &'static str, values: &[f32], limit: f32) -> Result<(), NetworkError> {
    let fits = values.iter().all(|value| value.abs() <= limit);
    fits.then_some(()).ok_or(NetworkError::Overflow(part))
}

#[inline(always)]
fn weighted_sum<'a, const N: usize>(
    terms: impl Iterator<Item = (f32, &'a [f32; N])> + Clone,
) -> [f32; N] {
    /// As many sums as stay in registers.
    const BLOCK: usize = 32;
    let mut outputs = [0.0; N];
    for (block, sums) in outputs.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        for (factor, row) in terms.clone() {
            add_to(sums, &row.as_chunks().0[block], factor);
        }
    }
    outputs
}

#[inline(always)]
fn add_to<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value * factor;
    }
}
