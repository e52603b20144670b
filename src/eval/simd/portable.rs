//! The reference arithmetic, on the 128-bit registers that nearly every processor has.

use std::array::from_fn;

use bytemuck::{cast, cast_ref};
use wide::{i16x8, i32x4};

use super::Update;
use crate::eval::network::{
    ACTIVE_ONE, GATE_SHIFT, Gate, HIDDEN_CAP, LANE_ONE, Lanes, TAIL_SHIFT, Tail,
};
use crate::eval::weights::{GATE, LANES, OUTPUTS, TAIL};
use crate::game::Player;

const LANE_REGISTERS: usize = 2 * LANES / 8;
const TAIL_REGISTERS: usize = TAIL / 4;

#[inline(never)]
pub(super) fn accelerate<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
pub(super) fn update(parent: &Lanes, update: Update<'_>, child: &mut Lanes) {
    update_inline(parent, update, child);
}

/// The other paths inline this loop and so widen it to their own registers.
#[inline(always)]
pub(super) fn update_inline(parent: &Lanes, update: Update<'_>, child: &mut Lanes) {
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
pub(super) fn propagate(lanes: &Lanes, forced: &Lanes, gate: &Gate, tail: &Tail) -> [i32; OUTPUTS] {
    let active = activate(lanes, forced, &gate.lane_bias);
    let mut hidden = [0; 2 * GATE];
    let by_output: &[[i16x8; LANE_REGISTERS]; GATE] = cast_ref(&gate.by_output);
    for (output, weights) in by_output.iter().enumerate() {
        let sum = (gate.bias[output] + dot(&active, weights)) >> GATE_SHIFT;
        hidden[output] = sum.clamp(0, HIDDEN_CAP.into()) as i16;
        hidden[GATE + output] = (-sum).clamp(0, HIDDEN_CAP.into()) as i16;
    }

    let mut sums: [i32x4; TAIL_REGISTERS] = cast(tail.bias);
    let by_pair: &[[i16x8; TAIL_REGISTERS]; GATE] = cast_ref(&tail.by_pair);
    for (pair, weights) in cast::<_, [i32; GATE]>(hidden).into_iter().zip(by_pair) {
        let inputs: i16x8 = cast(i32x4::splat(pair));
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum += inputs.dot(weights);
        }
    }
    // Both factors fit 16 bits, and the unit's high half is zero.
    let cap = i32x4::splat(HIDDEN_CAP.into());
    let units: [i16x8; TAIL_REGISTERS] =
        cast(sums.map(|sum| (sum >> TAIL_SHIFT).max(i32x4::ZERO).min(cap)));
    from_fn(|output| dot(&units, cast_ref(&tail.outputs[output])))
}

/// Each clamped lane's square, rounded to the scale of `ACTIVE_ONE`.
#[inline(always)]
fn activate(lanes: &Lanes, forced: &Lanes, bias: &Lanes) -> [i16x8; LANE_REGISTERS] {
    const { assert!((LANE_ONE as i32).pow(2) / ACTIVE_ONE == 1 << 11) };
    let [lanes, forced, bias]: [&[i16x8; LANE_REGISTERS]; 3] = [lanes, forced, bias].map(cast_ref);
    from_fn(|index| {
        let sum = lanes[index] + forced[index] + bias[index];
        let clamped = sum.max(i16x8::ZERO).min(i16x8::splat(LANE_ONE));
        clamped.mul_scale_round(clamped << 4)
    })
}

#[inline(always)]
fn dot<const N: usize>(inputs: &[i16x8; N], weights: &[i16x8; N]) -> i32 {
    let products = inputs.iter().zip(weights).map(|(input, &weights)| input.dot(weights));
    products.fold(i32x4::ZERO, |sum, product| sum + product).reduce_add()
}
