//! The reference arithmetic, in loops that a compiler can vectorise.

use std::array::from_fn;

use super::Update;
use crate::eval::network::{
    ACTIVE_ONE, GATE_SHIFT, Gate, HIDDEN_CAP, LANE_ONE, Lanes, TAIL_SHIFT, Tail,
};
use crate::eval::weights::{GATE, LANES, OUTPUTS, TAIL};
use crate::game::Player;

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
    let [lanes, forced, bias]: [&[i16; 2 * LANES]; 3] =
        [lanes, forced, &gate.lane_bias].map(bytemuck::cast_ref);
    let active: [i16; 2 * LANES] =
        from_fn(|lane| activate(lanes[lane].wrapping_add(forced[lane]).wrapping_add(bias[lane])));

    let mut hidden = [0; 2 * GATE];
    for (output, weights) in gate.by_output.iter().enumerate() {
        let sum = (gate.bias[output] + dot(&active, weights)) >> GATE_SHIFT;
        hidden[output] = cap(sum) as i16;
        hidden[GATE + output] = cap(-sum) as i16;
    }

    let units: [i32; TAIL] =
        from_fn(|unit| cap((tail.bias[unit] + dot(&hidden, &tail.by_output[unit])) >> TAIL_SHIFT));
    from_fn(|output| {
        units.iter().zip(&tail.outputs[output]).map(|(unit, weight)| unit * weight).sum()
    })
}

/// The clamped lane's square, rounded to the scale of `ACTIVE_ONE`.
fn activate(lane: i16) -> i16 {
    const { assert!((LANE_ONE as i32).pow(2) / ACTIVE_ONE == 1 << 11) };
    // The high half of a 16-bit product is one instruction, where a 32-bit product is several.
    let clamped = lane.clamp(0, LANE_ONE) as u16;
    let halves = ((u32::from(clamped << 6) * u32::from(clamped)) >> 16) as i16;
    (halves + 1) >> 1
}

fn cap(sum: i32) -> i32 {
    sum.clamp(0, HIDDEN_CAP.into())
}

fn dot<const N: usize>(inputs: &[i16; N], weights: &[i16; N]) -> i32 {
    inputs.iter().zip(weights).map(|(&input, &weight)| i32::from(input) * i32::from(weight)).sum()
}
