//! From stored weights to integer tables.
//!
//! The encoder runs here, once for each pattern, so its size costs the search nothing. Sums are
//! taken in a fixed order and never fused, which gives the same tables on every processor.

use super::NetworkError;
use super::features::features;
use super::network::{
    ACTIVE_ONE, DOUBLING, GATE_SHIFT, Gate, HIDDEN_ONE, LANE_ONE, OUTPUT_SHIFT, Row, TAIL_SHIFT,
    Tables, Tail,
};
use super::weights::{
    EMBEDDING, GATE_LIMIT, GATE_STEP, GateWeights, HeadWeights, LANES, SCORE_PER_LOGIT, TAIL_LIMIT,
    TAIL_STEP, Weights,
};
use crate::game::Pattern;

/// No bias is larger, which leaves room in 32 bits for the products.
const BIAS_LIMIT: f32 = 64.0;
/// No table row or lane bias is larger. With the check on their sum, lanes never wrap.
const LANE_LIMIT: f32 = (i16::MAX / LANE_ONE) as f32;

pub(super) fn fill(tables: &mut Tables, weights: &Weights) -> Result<(), NetworkError> {
    within("layers", weights.values(), 1e4)?;
    for (head, weights) in tables.heads.iter_mut().zip(&weights.heads) {
        for (gate, weights) in head.gates.iter_mut().zip(&weights.gates) {
            fill_gate(gate, weights)?;
        }
        fill_tail(&mut head.tail, weights)?;
        head.calibration = weights.calibration;
    }
    let embeddings: Vec<[f32; EMBEDDING]> =
        Pattern::all().map(|pattern| embed(weights, pattern)).collect();
    let mut reach = [0.0; LANES];
    for (rows, matrix) in tables.boards.iter_mut().zip(&weights.boards) {
        add_to(&mut reach, &fill_rows(rows.iter_mut(), &embeddings, matrix), 1.0);
    }
    for half in 0..2 {
        let matrix = weights.forced.map(|row| row.as_chunks::<LANES>().0[half]);
        let rows = tables.forced.iter_mut().map(|lanes| &mut lanes[half]);
        let mut reach = reach;
        add_to(&mut reach, &fill_rows(rows, &embeddings, &matrix), 1.0);
        for gate in weights.heads.iter().flat_map(|head| &head.gates) {
            let mut reach = reach;
            add_to(&mut reach, &gate.lane_bias.as_chunks().0[half].map(f32::abs), 1.0);
            within("accumulator", &reach, LANE_LIMIT)?;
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
    matrix: &[[f32; LANES]; EMBEDDING],
) -> [f32; LANES] {
    let mut largest = [0.0; LANES];
    for (row, embedding) in rows.zip(embeddings) {
        let lanes = multiply(embedding, matrix);
        for ((stored, largest), lane) in row.0.iter_mut().zip(&mut largest).zip(lanes) {
            *stored = round_lane(lane);
            *largest = if lane.abs() > *largest { lane.abs() } else { *largest };
        }
    }
    largest
}

fn fill_gate(gate: &mut Gate, weights: &GateWeights) -> Result<(), NetworkError> {
    within("gates", weights.weights.as_flattened(), GATE_LIMIT)?;
    within("gates", &weights.bias, BIAS_LIMIT)?;
    for (lane, row) in weights.weights.iter().enumerate() {
        gate.lane_bias[lane / LANES].0[lane % LANES] = round_lane(weights.lane_bias[lane]);
        for (output, weight) in row.iter().enumerate() {
            let steps = (weight / GATE_STEP).round() as i8;
            gate.by_quad[lane / 4][output][lane % 4] = steps;
            gate.by_output[output][lane] = steps.into();
        }
    }
    gate.bias =
        weights.bias.map(|bias| round_bias(bias, ACTIVE_ONE as f32 / GATE_STEP, GATE_SHIFT));
    Ok(())
}

fn fill_tail(tail: &mut Tail, weights: &HeadWeights) -> Result<(), NetworkError> {
    within("tails", weights.tail.as_flattened(), TAIL_LIMIT)?;
    within("tails", weights.outputs.as_flattened(), TAIL_LIMIT)?;
    within("tails", &weights.tail_bias, BIAS_LIMIT)?;
    within("tails", &weights.output_bias, BIAS_LIMIT)?;
    for (input, row) in weights.tail.iter().enumerate() {
        for (unit, weight) in row.iter().enumerate() {
            let steps = (weight / TAIL_STEP).round() as i16;
            tail.by_pair[input / 2][unit][input % 2] = steps;
        }
    }
    let one = f32::from(HIDDEN_ONE);
    tail.bias = weights.tail_bias.map(|bias| round_bias(bias, one / TAIL_STEP, TAIL_SHIFT));
    for (output, unit) in [SCORE_PER_LOGIT, DOUBLING as f32].into_iter().enumerate() {
        let scale = unit * (1 << OUTPUT_SHIFT) as f32;
        tail.outputs[output] =
            weights.outputs[output].map(|weight| (weight * scale / one).round() as i32);
        tail.output_bias[output] = round_bias(weights.output_bias[output], scale, OUTPUT_SHIFT);
    }
    Ok(())
}

/// The bias includes half a step, so that the shift after the sum rounds to nearest.
fn round_bias(bias: f32, one: f32, shift: i32) -> i32 {
    (bias * one).round() as i32 + (1 << (shift - 1))
}

/// Adding 1.5 × 2²³ leaves the rounded value in the low bits. Unlike `round`, that vectorises.
fn round_lane(lane: f32) -> i16 {
    (lane * f32::from(LANE_ONE) + 12_582_912.0).to_bits() as i16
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
