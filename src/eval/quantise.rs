//! From stored weights to integer tables.
//!
//! The encoder runs here, once for each pattern, so its size costs the search nothing. Sums are
//! taken in a fixed order and never fused, which gives the same tables on every processor.

use super::error::NetworkError;
use super::features::features;
use super::layers::{
    ACCUMULATOR_ONE, ACTIVE_ONE, DOUBLING, HIDDEN_ONE, L1_SHIFT, L1Layer, L2_SHIFT, L2Layer,
    OUTPUT_SHIFT, Row, Tables,
};
use super::weights::{
    EMBEDDING, HeadWeights, L1_LIMIT, L1_STEP, L1Weights, L2_LIMIT, L2_STEP, SCORE_PER_LOGIT,
    WIDTH, Weights,
};
use crate::game::Pattern;

/// No bias is larger, which leaves room in 32 bits for the products.
const BIAS_LIMIT: f32 = 64.0;
/// No table row or lane bias is larger. With the check on their sum, lanes never wrap.
const ACCUMULATOR_LIMIT: f32 = (i16::MAX / ACCUMULATOR_ONE) as f32;

pub(super) fn fill(tables: &mut Tables, weights: &Weights) -> Result<(), NetworkError> {
    within("layers", weights.values(), 1e4)?;
    for (head, weights) in tables.heads.iter_mut().zip(&weights.heads) {
        for (l1, weights) in head.l1_buckets.iter_mut().zip(&weights.l1_buckets) {
            fill_l1(l1, weights)?;
        }
        fill_l2(&mut head.l2, weights)?;
        head.calibration = weights.calibration;
    }
    let embeddings: Vec<[f32; EMBEDDING]> =
        Pattern::all().map(|pattern| embed(weights, pattern)).collect();
    let mut reach = [0.0; WIDTH];
    for (rows, matrix) in tables.boards.iter_mut().zip(&weights.boards) {
        add_to(&mut reach, &fill_rows(rows.iter_mut(), &embeddings, matrix), 1.0);
    }
    for half in 0..2 {
        let matrix = weights.forced.map(|row| row.as_chunks::<WIDTH>().0[half]);
        let rows = tables.forced.iter_mut().map(|lanes| &mut lanes[half]);
        let mut reach = reach;
        add_to(&mut reach, &fill_rows(rows, &embeddings, &matrix), 1.0);
        for l1 in weights.heads.iter().flat_map(|head| &head.l1_buckets) {
            let mut reach = reach;
            add_to(&mut reach, &l1.accumulator_bias.as_chunks().0[half].map(f32::abs), 1.0);
            within("accumulator", &reach, ACCUMULATOR_LIMIT)?;
        }
    }
    Ok(())
}

fn embed(weights: &Weights, pattern: Pattern) -> [f32; EMBEDDING] {
    let mut hidden = weights.encoder_bias;
    let mut bits = features(pattern);
    while bits != 0 {
        add_to(&mut hidden, &weights.encoder[bits.trailing_zeros() as usize], 1.0);
        bits &= bits - 1;
    }
    multiply(&hidden.map(|unit| unit.max(0.0)), &weights.embedding)
}

/// Fills one row for each embedding, and returns the largest size that each lane takes.
fn fill_rows<'a>(
    rows: impl Iterator<Item = &'a mut Row>,
    embeddings: &[[f32; EMBEDDING]],
    matrix: &[[f32; WIDTH]; EMBEDDING],
) -> [f32; WIDTH] {
    let mut largest = [0.0; WIDTH];
    for (row, embedding) in rows.zip(embeddings) {
        let lanes = multiply(embedding, matrix);
        for ((stored, largest), lane) in row.0.iter_mut().zip(&mut largest).zip(lanes) {
            *stored = round_lane(lane);
            *largest = if lane.abs() > *largest { lane.abs() } else { *largest };
        }
    }
    largest
}

fn fill_l1(l1: &mut L1Layer, weights: &L1Weights) -> Result<(), NetworkError> {
    within("first hidden layer", weights.weights.as_flattened(), L1_LIMIT)?;
    within("first hidden layer", &weights.bias, BIAS_LIMIT)?;
    for (lane, row) in weights.weights.iter().enumerate() {
        l1.accumulator_bias[lane / WIDTH].0[lane % WIDTH] =
            round_lane(weights.accumulator_bias[lane]);
        for (output, weight) in row.iter().enumerate() {
            let steps = (weight / L1_STEP).round() as i8;
            l1.by_quad[lane / 4][output][lane % 4] = steps;
            l1.by_pair[lane / 2][output][lane % 2] = steps.into();
        }
    }
    l1.bias = weights.bias.map(|bias| round_bias(bias, ACTIVE_ONE as f32 / L1_STEP, L1_SHIFT));
    Ok(())
}

fn fill_l2(l2: &mut L2Layer, weights: &HeadWeights) -> Result<(), NetworkError> {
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

/// Adding 1.5 × 2²³ leaves the rounded value in the low bits. Unlike `round`, that vectorises.
fn round_lane(lane: f32) -> i16 {
    (lane * f32::from(ACCUMULATOR_ONE) + 12_582_912.0).to_bits() as i16
}

fn within(part: &'static str, values: &[f32], limit: f32) -> Result<(), NetworkError> {
    let fits = values.iter().all(|value| value.abs() <= limit);
    fits.then_some(()).ok_or(NetworkError::Overflow(part))
}

fn multiply<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    matrix: &[[f32; OUT]; IN],
) -> [f32; OUT] {
    /// As many sums as stay in registers.
    const BLOCK: usize = 32;
    let mut outputs = [0.0; OUT];
    for (block, sums) in outputs.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        for (&input, row) in inputs.iter().zip(matrix) {
            add_to(sums, &row.as_chunks().0[block], input);
        }
    }
    outputs
}

fn add_to<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value * factor;
    }
}
