//! The reference arithmetic, on the 128-bit registers that nearly every processor has.

use std::array::from_fn;

use bytemuck::{cast, cast_ref};
use wide::{i16x8, i32x4};

use super::Update;
use crate::eval::layers::{
    ACCUMULATOR_ONE, ACTIVE_ONE, Accumulator, HIDDEN_CAP, L1_SHIFT, L1Layer, L2_SHIFT, L2Layer,
};
use crate::eval::weights::{L1, L2, OUTPUTS, WIDTH};
use crate::game::Player;

const ACCUMULATOR_REGISTERS: usize = 2 * WIDTH / 8;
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
    l1: &L1Layer,
    l2: &L2Layer,
) -> [i32; OUTPUTS] {
    let active = screlu(accumulator, forced, &l1.accumulator_bias);
    let mut hidden = [0; 2 * L1];
    let by_output: &[[i16x8; ACCUMULATOR_REGISTERS]; L1] = cast_ref(&l1.by_output);
    for (output, weights) in by_output.iter().enumerate() {
        let sum = (l1.bias[output] + dot(&active, weights)) >> L1_SHIFT;
        hidden[output] = sum.clamp(0, HIDDEN_CAP.into()) as i16;
        hidden[L1 + output] = (-sum).clamp(0, HIDDEN_CAP.into()) as i16;
    }

    let mut sums: [i32x4; L2_REGISTERS] = cast(l2.bias);
    let by_pair: &[[i16x8; L2_REGISTERS]; L1] = cast_ref(&l2.by_pair);
    for (pair, weights) in cast::<_, [i32; L1]>(hidden).into_iter().zip(by_pair) {
        let inputs: i16x8 = cast(i32x4::splat(pair));
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum += inputs.dot(weights);
        }
    }
    // Both factors fit 16 bits, and the unit's high half is zero.
    let cap = i32x4::splat(HIDDEN_CAP.into());
    let units: [i16x8; L2_REGISTERS] =
        cast(sums.map(|sum| (sum >> L2_SHIFT).max(i32x4::ZERO).min(cap)));
    from_fn(|output| dot(&units, cast_ref(&l2.outputs[output])))
}

/// Squared clipped ReLU (SCReLU) of each lane, rounded to the scale of `ACTIVE_ONE`.
#[inline(always)]
fn screlu(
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

#[inline(always)]
fn dot<const N: usize>(inputs: &[i16x8; N], weights: &[i16x8; N]) -> i32 {
    let products = inputs.iter().zip(weights).map(|(input, &weights)| input.dot(weights));
    products.fold(i32x4::ZERO, |sum, product| sum + product).reduce_add()
}
