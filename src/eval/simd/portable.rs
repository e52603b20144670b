//! The reference arithmetic, on the 128-bit registers that nearly every processor has.

use std::array::from_fn;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};
use wide::{i16x8, i32x4, i32x8};

use super::{TILE, Update};
use crate::eval::layers::{
    ACCUMULATOR_ONE, ACTIVE_ONE, Accumulator, Bucket, HIDDEN_CAP, L1_SHIFT, L1Layer, L2_SHIFT,
    L2Layer,
};
use crate::eval::weights::{EMBEDDING, L1, L2, OUTPUTS, WIDTH};
use crate::game::Player;

const ACCUMULATOR_REGISTERS: usize = 2 * WIDTH / 8;
const L1_REGISTERS: usize = L1 / 4;
const L2_REGISTERS: usize = L2 / 4;

#[inline(never)]
pub(super) fn accelerate<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
pub(super) fn update(parent: &Accumulator, update: Update<'_>, child: &mut Accumulator) {
    update_inline(parent, update, child);
}

/// The other paths inline this loop and so widen it to their own registers.
#[inline(always)]
pub(super) fn update_inline(parent: &Accumulator, update: Update<'_>, child: &mut Accumulator) {
    for viewer in Player::BOTH {
        // The turn has passed, so the halves change places.
        let old = &parent[(!viewer).index()].0;
        let removed = &update.rows[update.before.seen_by(viewer).index()].0;
        let added = &update.rows[update.after.seen_by(viewer).index()].0;
        for (lane, new) in child[viewer.index()].0.iter_mut().enumerate() {
            *new = old[lane].wrapping_sub(removed[lane]).wrapping_add(added[lane]);
        }
    }
}

#[inline(never)]
pub(super) fn propagate(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
    l2: &L2Layer,
) -> [i32; OUTPUTS] {
    later_layers(l1_sums(accumulator, forced, bucket, &bucket.l1), l2)
}

#[inline(always)]
pub(super) fn later_layers(l1_sums: [i32x4; L1_REGISTERS], l2: &L2Layer) -> [i32; OUTPUTS] {
    let hidden = split_signs(l1_sums);
    let sums: [i32x4; L2_REGISTERS] =
        add_products(cast(l2.bias), black_box(&hidden), cast_ref(&l2.by_pair));
    // Both factors fit 16 bits, and the unit's high half is zero.
    let cap = i32x4::splat(HIDDEN_CAP.into());
    let units: [i16x8; L2_REGISTERS] =
        cast(sums.map(|sum| (sum >> L2_SHIFT).max(i32x4::ZERO).min(cap)));
    from_fn(|output| dot(&units, cast_ref(&l2.outputs[output])))
}

#[inline(never)]
pub(super) fn policy(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
) -> [i32; L1] {
    cast(l1_sums(accumulator, forced, bucket, &bucket.policy))
}

#[inline(always)]
fn l1_sums(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
    layer: &L1Layer,
) -> [i32x4; L1_REGISTERS] {
    // Kept in memory, a broadcast is a load. In registers it would crowd out the sums.
    let active = screlu(accumulator, forced, &bucket.accumulator_bias);
    let pairs: &[i32; WIDTH] = cast_ref(black_box(&active));
    add_products(cast(layer.bias), pairs, cast_ref(&layer.by_pair))
}

/// Squared clipped ReLU (SCReLU) of each lane, rounded to the scale of `ACTIVE_ONE`.
#[inline(always)]
pub(super) fn screlu(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bias: &Accumulator,
) -> [i16x8; ACCUMULATOR_REGISTERS] {
    const { assert!((ACCUMULATOR_ONE as i32).pow(2) / ACTIVE_ONE == 1 << 11) };
    let [accumulator, forced, bias]: [&[i16x8; ACCUMULATOR_REGISTERS]; 3] =
        [accumulator, forced, bias].map(cast_ref);
    from_fn(|index| {
        let sum = accumulator[index] + forced[index] + bias[index];
        let clamped = sum.max(i16x8::ZERO).min(i16x8::splat(ACCUMULATOR_ONE));
        clamped.mul_scale_round(clamped << 4)
    })
}

/// One layer. Each of `pairs` holds two inputs, and meets every output's two weights.
#[inline(always)]
fn add_products<const PAIRS: usize, const REGISTERS: usize>(
    mut sums: [i32x4; REGISTERS],
    pairs: &[i32; PAIRS],
    weights: &[[i16x8; REGISTERS]; PAIRS],
) -> [i32x4; REGISTERS] {
    for (&pair, weights) in pairs.iter().zip(weights) {
        let inputs: i16x8 = cast(i32x4::splat(pair));
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum += inputs.dot(weights);
        }
    }
    sums
}

/// The capped positive parts and then the negative parts, two to an item.
#[inline(always)]
fn split_signs(sums: [i32x4; L1_REGISTERS]) -> [i32; L1] {
    let sums: [i32x8; L1_REGISTERS / 2] = cast(sums);
    let outputs = sums.map(|sum| i16x8::from_i32x8_saturate(sum >> L1_SHIFT));
    let cap = |part: i16x8| part.max(i16x8::ZERO).min(i16x8::splat(HIDDEN_CAP));
    cast([outputs.map(cap), outputs.map(|output| cap(i16x8::ZERO.saturating_sub(output)))])
}

#[inline(always)]
fn dot<const N: usize>(inputs: &[i16x8; N], weights: &[i16x8; N]) -> i32 {
    let products = inputs.iter().zip(weights).map(|(input, &weights)| input.dot(weights));
    products.fold(i32x4::ZERO, |sum, product| sum + product).reduce_add()
}

/// Each of `embeddings` times `matrix`. Every sum is taken in order, and nothing is fused.
pub(super) fn project(
    embeddings: &[[f32; EMBEDDING]; TILE],
    matrix: &[[f32; WIDTH]; EMBEDDING],
) -> [[f32; WIDTH]; TILE] {
    from_fn(|index| weighted_sum(embeddings[index].iter().copied().zip(matrix)))
}

#[inline(always)]
pub(in crate::eval) fn weighted_sum<'a, const N: usize>(
    terms: impl Iterator<Item = (f32, &'a [f32; N])> + Clone,
) -> [f32; N] {
    /// As many sums as stay in registers.
    const BLOCK: usize = 32;
    let mut outputs = [0.0; N];
    for (block, output) in outputs.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sums = [0.0; BLOCK];
        for (factor, row) in terms.clone() {
            add_to(&mut sums, &row.as_chunks().0[block], factor);
        }
        *output = sums;
    }
    outputs
}

#[inline(always)]
pub(in crate::eval) fn add_to<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value * factor;
    }
}
