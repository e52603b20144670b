//! From rows to the outputs and back, for samples that share their rule set, phase and forced board.

use multiversion::multiversion;
use ninefold::Player;
use ninefold::unstable::training::{ACTIVATION_CAP, L1, L2, OUTPUTS, POLICY, StackWeights, WIDTH};

use super::linear::{self, add};
use super::matrix::Matrix;
use super::rows::Rows;
use super::{lines, policy};
use crate::samples::Sample;

/// A batch's rows do not fit the cache, so they are asked for this many samples ahead.
const PREFETCH_DISTANCE: usize = 2;

/// The activations of a chunk of samples, and their errors.
#[derive(Default)]
pub struct Activations {
    line_features: Vec<[u64; 2]>,
    /// The lanes, clamped to the range from 0 to 1.
    lanes: Matrix<{ 2 * WIDTH }>,
    squares: Matrix<{ 2 * WIDTH }>,
    l1: Matrix<L1>,
    parts: Matrix<{ 2 * L1 }>,
    l2: Matrix<L2>,
    pub outputs: Vec<[f32; OUTPUTS]>,
    /// Zero for a sample with no choice.
    pub logits: Vec<[f32; POLICY]>,
    lane_errors: Matrix<{ 2 * WIDTH }>,
    part_errors: Matrix<{ 2 * L1 }>,
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn forward(state: &mut Activations, rows: &Rows, stack: &StackWeights, chunk: &[Sample]) {
    let l1 = &stack.l1_buckets[usize::from(chunk[0].inputs.forced)];
    state.lanes.resize(chunk.len());
    state.squares.resize(chunk.len());
    state.line_features.clear();
    let mut upcoming = chunk.iter().skip(PREFETCH_DISTANCE);
    for ((sample, lanes), squares) in
        chunk.iter().zip(state.lanes.iter_mut()).zip(state.squares.iter_mut())
    {
        if let Some(upcoming) = upcoming.next() {
            rows.prefetch_rows(upcoming);
        }
        *lanes = l1.accumulator_bias;
        let line_features = sample.inputs.lines();
        lines::forward(line_features, &rows.lines, lanes);
        state.line_features.push(line_features);
        add(lanes, rows.forced.row(sample.inputs.forced_pattern()));
        for (half, viewer) in lanes.as_chunks_mut().0.iter_mut().zip(Player::BOTH) {
            let mut sums = *half;
            for (board, pattern) in rows.boards.iter().zip(sample.inputs.patterns) {
                add(&mut sums, board.row(pattern.seen_by(viewer)));
            }
            *half = sums;
        }
        for (lane, square) in lanes.iter_mut().zip(squares) {
            *lane = lane.clamp(0.0, 1.0);
            *square = *lane * *lane;
        }
    }

    state.logits.clear();
    for (sample, squares) in chunk.iter().zip(state.squares.iter()) {
        let is_choice = sample.choice.is_some();
        state.logits.push(if is_choice { policy::forward(squares, l1) } else { [0.0; POLICY] });
    }

    linear::forward(&state.squares, &l1.weights, &mut state.l1);
    state.parts.resize(chunk.len());
    for (outputs, parts) in state.l1.iter().zip(state.parts.iter_mut()) {
        for index in 0..L1 {
            let output = outputs[index] + l1.bias[index];
            (parts[index], parts[L1 + index]) = (cap(output), cap(-output));
        }
    }

    linear::forward(&state.parts, &stack.l2, &mut state.l2);
    state.outputs.clear();
    for units in state.l2.iter_mut() {
        for (unit, bias) in units.iter_mut().zip(&stack.l2_bias) {
            *unit = cap(*unit + bias);
        }
        state.outputs.push(std::array::from_fn(|output| {
            linear::dot(units, &stack.outputs[output]) + stack.output_bias[output]
        }));
    }
}

/// Takes `outputs` and `logits` to hold their errors by now, and reuses the activations' memory.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn backward(
    state: &mut Activations,
    rows: &mut Rows,
    stack: &StackWeights,
    chunk: &[Sample],
    gradient: &mut StackWeights,
) {
    let l2_errors = &mut state.l2;
    for (units, errors) in l2_errors.iter_mut().zip(state.outputs.iter()) {
        add(&mut gradient.output_bias, errors);
        let mut unit_errors = [0.0; L2];
        for (output, &error) in errors.iter().enumerate() {
            add(&mut gradient.outputs[output], &units.map(|unit| error * unit));
            add(&mut unit_errors, &stack.outputs[output].map(|weight| error * weight));
        }
        for (unit, error) in units.iter_mut().zip(unit_errors) {
            *unit = through_cap(*unit, error);
        }
        add(&mut gradient.l2_bias, units);
    }
    linear::learn(&state.parts, l2_errors, &mut gradient.l2);
    linear::backward(l2_errors, &stack.l2, &mut state.part_errors);

    let forced = usize::from(chunk[0].inputs.forced);
    let gradient = &mut gradient.l1_buckets[forced];
    let l1_errors = &mut state.l1;
    for ((outputs, parts), errors) in
        l1_errors.iter_mut().zip(state.parts.iter()).zip(state.part_errors.iter())
    {
        for (index, output) in outputs.iter_mut().enumerate() {
            *output = through_cap(parts[index], errors[index])
                - through_cap(parts[L1 + index], errors[L1 + index]);
        }
        add(&mut gradient.bias, outputs);
    }
    linear::learn(&state.squares, l1_errors, &mut gradient.weights);
    let bucket = &stack.l1_buckets[forced];
    linear::backward(l1_errors, &bucket.weights, &mut state.lane_errors);
    for (index, errors) in state.lane_errors.iter_mut().enumerate() {
        if chunk[index].choice.is_some() {
            policy::backward(&state.squares[index], &state.logits[index], bucket, gradient, errors);
        }
    }

    let mut upcoming = chunk.iter().skip(PREFETCH_DISTANCE);
    let samples = chunk.iter().zip(&state.line_features);
    for (((sample, &line_features), lanes), errors) in
        samples.zip(state.lanes.iter()).zip(state.lane_errors.iter_mut())
    {
        if let Some(upcoming) = upcoming.next() {
            rows.prefetch_errors(upcoming);
        }
        for (error, &lane) in errors.iter_mut().zip(lanes) {
            *error = if lane < 1.0 { *error * 2.0 * lane } else { 0.0 };
        }
        add(&mut gradient.accumulator_bias, errors);
        lines::backward(line_features, errors, &mut rows.line_errors);
        rows.forced.add_error(sample.inputs.forced_pattern(), errors);
        for (&half, viewer) in errors.as_chunks().0.iter().zip(Player::BOTH) {
            for (board, pattern) in rows.boards.iter_mut().zip(sample.inputs.patterns) {
                board.add_error(pattern.seen_by(viewer), &half);
            }
        }
    }
}

#[inline(always)]
fn cap(sum: f32) -> f32 {
    sum.clamp(0.0, ACTIVATION_CAP)
}

#[inline(always)]
fn through_cap(activation: f32, error: f32) -> f32 {
    if activation > 0.0 && activation < ACTIVATION_CAP { error } else { 0.0 }
}
