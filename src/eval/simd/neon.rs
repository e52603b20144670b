//! The arithmetic of `portable`, with Arm's dot products for the first layer and the policy.

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::{cast, cast_ref};

use super::portable;
use crate::eval::layers::{Accumulator, Bucket, L1Layer, L2Layer};
use crate::eval::weights::{L1, OUTPUTS, WIDTH};

const L1_REGISTERS: usize = L1 / 4;
/// Registers of sixteen lanes.
const BYTE_REGISTERS: usize = 2 * WIDTH / 16;

#[target_feature(enable = "neon,dotprod")]
pub(super) fn accelerate<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline]
#[target_feature(enable = "neon,dotprod")]
pub(super) fn propagate(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
    l2: &L2Layer,
) -> [i32; OUTPUTS] {
    portable::later_layers(cast(l1_sums(accumulator, forced, bucket, &bucket.l1)), l2)
}

#[inline]
#[target_feature(enable = "neon,dotprod")]
pub(super) fn policy(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
) -> [i32; L1] {
    cast(l1_sums(accumulator, forced, bucket, &bucket.policy))
}

/// The instruction takes signed bytes, and an activation may be 128. So it is given their negatives.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn l1_sums(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
    layer: &L1Layer,
) -> [int32x4_t; L1_REGISTERS] {
    let active: [[int16x8_t; 2]; BYTE_REGISTERS] =
        cast(portable::screlu(accumulator, forced, &bucket.accumulator_bias));
    let weights: &[[[int8x16_t; L1_REGISTERS]; 4]; BYTE_REGISTERS] = cast_ref(&layer.by_quad);
    let mut negated = [vdupq_n_s32(0); L1_REGISTERS];
    for ([low, high], weights) in active.into_iter().zip(weights) {
        let quads = vmovn_high_s16(vmovn_s16(vnegq_s16(low)), vnegq_s16(high));
        for (part, sum) in negated.iter_mut().enumerate() {
            *sum = add_dot::<0>(*sum, weights[0][part], quads);
            *sum = add_dot::<1>(*sum, weights[1][part], quads);
            *sum = add_dot::<2>(*sum, weights[2][part], quads);
            *sum = add_dot::<3>(*sum, weights[3][part], quads);
        }
    }
    let mut sums: [int32x4_t; L1_REGISTERS] = cast(layer.bias);
    for (sum, negated) in sums.iter_mut().zip(negated) {
        *sum = vsubq_s32(*sum, negated);
    }
    sums
}

/// Adds each four `weights` times one of the `quads`. Stable Rust has no intrinsic for `sdot`.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn add_dot<const QUAD: usize>(
    mut sums: int32x4_t,
    weights: int8x16_t,
    quads: int8x16_t,
) -> int32x4_t {
    // SAFETY: the instruction is enabled here, and touches only these registers.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {weights:v}.16b, {quads:v}.4b[{quad}]",
            sums = inout(vreg) sums,
            weights = in(vreg) weights,
            quads = in(vreg) quads,
            quad = const QUAD,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
