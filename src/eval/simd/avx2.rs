//! The arithmetic of `portable`, on 256-bit registers.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::{Update, portable};
use crate::eval::network::{GATE_SHIFT, Gate, HIDDEN_CAP, LANE_ONE, Lanes, TAIL_SHIFT, Tail};
use crate::eval::weights::{GATE, LANES, OUTPUTS, TAIL};

const LANE_REGISTERS: usize = 2 * LANES / 16;
pub(super) const QUADS: usize = 2 * LANES / 4;
pub(super) const TAIL_REGISTERS: usize = TAIL / 8;
/// Packing works within 128-bit halves. This puts the 64-bit quarters back in order.
const UNSHUFFLE: i32 = 0b11_01_10_00;

#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn accelerate<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn update(parent: &Lanes, update: Update<'_>, child: &mut Lanes) {
    portable::update_inline(parent, update, child);
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn propagate(lanes: &Lanes, forced: &Lanes, gate: &Gate, tail: &Tail) -> [i32; OUTPUTS] {
    // Kept in memory, a broadcast is a load. In registers it would crowd out the multiplies.
    let active = activate(lanes, forced, &gate.lane_bias);
    let hidden = split_signs(gate_sums(black_box(&active), gate));
    outputs(tail_sums(black_box(&hidden), tail), tail)
}

/// Activates the tail's `sums`, and weighs them for each output.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn outputs(sums: [__m256i; TAIL_REGISTERS], tail: &Tail) -> [i32; OUTPUTS] {
    let units = sums.map(|sum| {
        let unit = _mm256_max_epi32(_mm256_srai_epi32::<TAIL_SHIFT>(sum), _mm256_setzero_si256());
        _mm256_min_epi32(unit, _mm256_set1_epi32(HIDDEN_CAP.into()))
    });
    let weights: &[[__m256i; TAIL_REGISTERS]; OUTPUTS] = cast_ref(&tail.outputs);
    let mut totals = [_mm256_setzero_si256(); OUTPUTS];
    for (total, weights) in totals.iter_mut().zip(weights) {
        for (&unit, &weights) in units.iter().zip(weights) {
            // Both factors fit 16 bits, and the unit's high half is zero.
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(unit, weights));
        }
    }
    let [first, second] = totals;
    add_alternate(_mm256_add_epi32(
        _mm256_unpacklo_epi32(first, second),
        _mm256_unpackhi_epi32(first, second),
    ))
}

/// The sum of the even items, and that of the odd ones.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn add_alternate(items: __m256i) -> [i32; 2] {
    let [low, high] = cast(items);
    let half = _mm_add_epi32(low, high);
    cast(_mm_cvtsi128_si64(_mm_add_epi32(half, _mm_unpackhi_epi64(half, half))))
}

/// The activated lanes as bytes, four to an item.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn activate(lanes: &Lanes, forced: &Lanes, bias: &Lanes) -> [i32; QUADS] {
    let [lanes, forced, bias]: [&[__m256i; LANE_REGISTERS]; 3] =
        [lanes, forced, bias].map(cast_ref);
    let square = |index: usize| {
        let sum = _mm256_add_epi16(_mm256_add_epi16(lanes[index], forced[index]), bias[index]);
        let positive = _mm256_max_epi16(sum, _mm256_setzero_si256());
        let clamped = _mm256_min_epi16(positive, _mm256_set1_epi16(LANE_ONE));
        _mm256_mulhrs_epi16(_mm256_slli_epi16::<4>(clamped), clamped)
    };
    let mut bytes = [_mm256_setzero_si256(); LANE_REGISTERS / 2];
    for (index, packed) in bytes.iter_mut().enumerate() {
        let shuffled = _mm256_packus_epi16(square(2 * index), square(2 * index + 1));
        *packed = _mm256_permute4x64_epi64::<UNSHUFFLE>(shuffled);
    }
    cast(bytes)
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn gate_sums(quads: &[i32; QUADS], gate: &Gate) -> [__m256i; 2] {
    let weights: &[[[__m256i; 2]; 2]; QUADS / 2] = cast_ref(&gate.by_quad);
    let mut sums: [__m256i; 2] = cast(gate.bias);
    for (quads, weights) in quads.as_chunks::<2>().0.iter().zip(weights) {
        let (first, second) = (_mm256_set1_epi32(quads[0]), _mm256_set1_epi32(quads[1]));
        for (half, sum) in sums.iter_mut().enumerate() {
            let products = _mm256_add_epi16(
                _mm256_maddubs_epi16(first, weights[0][half]),
                _mm256_maddubs_epi16(second, weights[1][half]),
            );
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
        }
    }
    sums
}

/// The capped positive parts and then the negative parts, two to an item.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn split_signs(sums: [__m256i; 2]) -> [i32; GATE] {
    let zero = _mm256_setzero_si256();
    let shuffled = _mm256_packs_epi32(
        _mm256_srai_epi32::<GATE_SHIFT>(sums[0]),
        _mm256_srai_epi32::<GATE_SHIFT>(sums[1]),
    );
    let outputs = _mm256_permute4x64_epi64::<UNSHUFFLE>(shuffled);
    let cap = |part| _mm256_min_epi16(_mm256_max_epi16(part, zero), _mm256_set1_epi16(HIDDEN_CAP));
    cast([cap(outputs), cap(_mm256_subs_epi16(zero, outputs))])
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn tail_sums(pairs: &[i32; GATE], tail: &Tail) -> [__m256i; TAIL_REGISTERS] {
    let weights: &[[__m256i; TAIL_REGISTERS]; GATE] = cast_ref(&tail.by_pair);
    let mut sums: [__m256i; TAIL_REGISTERS] = cast(tail.bias);
    for (&pair, weights) in pairs.iter().zip(weights) {
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
    }
    sums
}
