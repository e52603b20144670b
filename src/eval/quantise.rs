//! From stored weights to integer tables.

use std::ops::Range;

use super::error::NetworkError;
use super::layers::{
    ACCUMULATOR_ONE, ACTIVE_ONE, Bucket, DOUBLING, HIDDEN_ONE, L1_SHIFT, L1Layer, L2_SHIFT,
    L2Layer, OUTPUT_SHIFT, POLICY_SHIFT, Tables,
};
use super::rows::{self, Reaches};
use super::simd::portable::add_to;
use super::weights::{
    L1_LIMIT, L1_STEP, L1Weights, L2_LIMIT, L2_STEP, POLICY_LIMIT, POLICY_STEP, SCORE_PER_LOGIT,
    StackWeights, WIDTH, Weights,
};

/// No bias is larger, which leaves room in 32 bits for the products.
const BIAS_LIMIT: f32 = 64.0;
/// No table row or lane bias is larger. With the check on their sum, lanes never wrap.
const ACCUMULATOR_LIMIT: f32 = (i16::MAX / ACCUMULATOR_ONE) as f32;

pub(super) fn fill(
    tables: &mut Tables,
    weights: &Weights,
    heads: Range<usize>,
) -> Result<(), NetworkError> {
    within("layers", weights.values(), 1e4)?;
    for (head, weights) in tables.heads[heads.clone()].iter_mut().zip(&weights.heads[heads]) {
        for (stack, weights) in head.stacks.iter_mut().zip(&weights.stacks) {
            for (bucket, weights) in stack.buckets.iter_mut().zip(&weights.l1_buckets) {
                fill_bucket(bucket, weights)?;
            }
            fill_l2(&mut stack.l2, weights)?;
        }
        head.calibration = weights.calibration;
    }
    for ([going, coming], lanes) in tables.lines.iter_mut().zip(&weights.lines) {
        *coming = bytemuck::cast(lanes.map(round_lane));
        *going = bytemuck::cast(lanes.map(|lane| round_lane(-lane)));
    }
    tables.has_lines = weights.lines.as_flattened().iter().any(|&weight| weight != 0.0);
    check_reach(&rows::fill(tables, weights), weights)
}

fn check_reach(reaches: &Reaches, weights: &Weights) -> Result<(), NetworkError> {
    let line_rows = weights.lines.as_flattened().as_chunks::<WIDTH>().0;
    let most = |lane: usize, sign: f32| -> f32 {
        line_rows.iter().map(|row| (sign * row[lane]).max(0.0)).sum()
    };
    let mut reach = std::array::from_fn(|lane| most(lane, 1.0).max(most(lane, -1.0)));
    reaches[..9].iter().for_each(|board| add_to(&mut reach, board, 1.0));
    for half in 0..2 {
        let mut reach = reach;
        add_to(&mut reach, &reaches[9 + half], 1.0);
        let stacks = weights.heads.iter().flat_map(|head| &head.stacks);
        for l1 in stacks.flat_map(|stack| &stack.l1_buckets) {
            let mut reach = reach;
            add_to(&mut reach, &l1.accumulator_bias.as_chunks().0[half].map(f32::abs), 1.0);
            within("accumulator", &reach, ACCUMULATOR_LIMIT)?;
        }
    }
    Ok(())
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
pub(super) fn round_lane(lane: f32) -> i16 {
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
