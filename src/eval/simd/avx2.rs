//! The arithmetic of `portable`, on 256-bit registers.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::{TILE, Update, portable};
use crate::eval::layers::{
    ACCUMULATOR_ONE, Accumulator, Bucket, HIDDEN_CAP, L1_SHIFT, L1Layer, L2_SHIFT, L2Layer,
};
use crate::eval::weights::{EMBEDDING, L1, L2, OUTPUTS, WIDTH};

const ACCUMULATOR_REGISTERS: usize = 2 * WIDTH / 16;
pub(super) const QUADS: usize = 2 * WIDTH / 4;
const L1_REGISTERS: usize = L1 / 8;
const L2_REGISTERS: usize = L2 / 8;
/// Packing works within 128-bit halves. This puts the 64-bit quarters back in order.
const UNSHUFFLE: i32 = 0b11_01_10_00;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn accelerate<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn update(parent: &Accumulator, update: Update<'_>, child: &mut Accumulator) {
    portable::update_inline(parent, update, child);
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn propagate(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
    l2: &L2Layer,
) -> [i32; OUTPUTS] {
    // Kept in memory, a broadcast is a load. In registers it would crowd out the multiplies.
    let active = screlu(accumulator, forced, &bucket.accumulator_bias);
    let hidden = split_signs(l1_sums(black_box(&active), &bucket.l1));
    outputs(l2_sums(black_box(&hidden), l2), l2)
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn policy(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
) -> [i32; L1] {
    let active = screlu(accumulator, forced, &bucket.accumulator_bias);
    cast(l1_sums(black_box(&active), &bucket.policy))
}

/// Activates L2's `sums`, and weighs them for each output.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn outputs(sums: [__m256i; L2_REGISTERS], l2: &L2Layer) -> [i32; OUTPUTS] {
    let units = sums.map(|sum| {
        let unit = _mm256_max_epi32(_mm256_srai_epi32::<L2_SHIFT>(sum), _mm256_setzero_si256());
        _mm256_min_epi32(unit, _mm256_set1_epi32(HIDDEN_CAP.into()))
    });
    let weights: &[[__m256i; L2_REGISTERS]; OUTPUTS] = cast_ref(&l2.outputs);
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
pub(super) fn add_alternate(items: __m256i) -> [i32; 2] {
    let [low, high] = cast(items);
    let half = _mm_add_epi32(low, high);
    cast(_mm_cvtsi128_si64(_mm_add_epi32(half, _mm_unpackhi_epi64(half, half))))
}

/// SCReLU of each lane, as bytes, four to an item.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn screlu(accumulator: &Accumulator, forced: &Accumulator, bias: &Accumulator) -> [i32; QUADS] {
    let [accumulator, forced, bias]: [&[__m256i; ACCUMULATOR_REGISTERS]; 3] =
        [accumulator, forced, bias].map(cast_ref);
    let square = |index: usize| {
        let sum =
            _mm256_add_epi16(_mm256_add_epi16(accumulator[index], forced[index]), bias[index]);
        let positive = _mm256_max_epi16(sum, _mm256_setzero_si256());
        let clamped = _mm256_min_epi16(positive, _mm256_set1_epi16(ACCUMULATOR_ONE));
        _mm256_mulhrs_epi16(_mm256_slli_epi16::<4>(clamped), clamped)
    };
    let mut bytes = [_mm256_setzero_si256(); ACCUMULATOR_REGISTERS / 2];
    for (index, packed) in bytes.iter_mut().enumerate() {
        let shuffled = _mm256_packus_epi16(square(2 * index), square(2 * index + 1));
        *packed = _mm256_permute4x64_epi64::<UNSHUFFLE>(shuffled);
    }
    cast(bytes)
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn l1_sums(quads: &[i32; QUADS], l1: &L1Layer) -> [__m256i; L1_REGISTERS] {
    let weights: &[[[__m256i; L1_REGISTERS]; 2]; QUADS / 2] = cast_ref(&l1.by_quad);
    let mut sums: [__m256i; L1_REGISTERS] = cast(l1.bias);
    for (quads, weights) in quads.as_chunks::<2>().0.iter().zip(weights) {
        let (first, second) = (_mm256_set1_epi32(quads[0]), _mm256_set1_epi32(quads[1]));
        for (part, sum) in sums.iter_mut().enumerate() {
            let products = _mm256_add_epi16(
                _mm256_maddubs_epi16(first, weights[0][part]),
                _mm256_maddubs_epi16(second, weights[1][part]),
            );
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
        }
    }
    sums
}

/// The capped positive parts and then the negative parts, two to an item.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn split_signs(sums: [__m256i; L1_REGISTERS]) -> [i32; L1] {
    let zero = _mm256_setzero_si256();
    let cap = |part| _mm256_min_epi16(_mm256_max_epi16(part, zero), _mm256_set1_epi16(HIDDEN_CAP));
    let mut parts = [[zero; L1_REGISTERS / 2]; 2];
    for (index, &[low, high]) in sums.as_chunks().0.iter().enumerate() {
        let shuffled = _mm256_packs_epi32(
            _mm256_srai_epi32::<L1_SHIFT>(low),
            _mm256_srai_epi32::<L1_SHIFT>(high),
        );
        let outputs = _mm256_permute4x64_epi64::<UNSHUFFLE>(shuffled);
        (parts[0][index], parts[1][index]) = (cap(outputs), cap(_mm256_subs_epi16(zero, outputs)));
    }
    cast(parts)
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn l2_sums(pairs: &[i32; L1], l2: &L2Layer) -> [__m256i; L2_REGISTERS] {
    let weights: &[[__m256i; L2_REGISTERS]; L1] = cast_ref(&l2.by_pair);
    let mut sums: [__m256i; L2_REGISTERS] = cast(l2.bias);
    for (&pair, weights) in pairs.iter().zip(weights) {
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
    }
    sums
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn project(
    embeddings: &[[f32; EMBEDDING]; TILE],
    matrix: &[[f32; WIDTH]; EMBEDDING],
) -> [[f32; WIDTH]; TILE] {
    let mut tile = [[[_mm256_setzero_ps(); 2]; WIDTH / 16]; TILE];
    for part in 0..WIDTH / 16 {
        let mut parts = [[_mm256_setzero_ps(); 2]; TILE];
        for (term, row) in matrix.iter().enumerate() {
            let row: [__m256; 2] = cast(row.as_chunks::<16>().0[part]);
            for (sums, embedding) in parts.iter_mut().zip(embeddings) {
                let factor = _mm256_set1_ps(embedding[term]);
                for (sum, values) in sums.iter_mut().zip(row) {
                    *sum = _mm256_add_ps(*sum, _mm256_mul_ps(values, factor));
                }
            }
        }
        for (lanes, sums) in tile.iter_mut().zip(parts) {
            lanes[part] = sums;
        }
    }
    cast(tile)
}
