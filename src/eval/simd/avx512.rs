//! The arithmetic of `portable`, on 512-bit registers and with VNNI's dot products.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::avx2::{self, QUADS};
use super::{TILE, Update, portable};
use crate::eval::layers::{
    ACCUMULATOR_ONE, Accumulator, Bucket, HIDDEN_CAP, L1Layer, L2_SHIFT, L2Layer,
};
use crate::eval::weights::{EMBEDDING, L1, L2, OUTPUTS, WIDTH};

const ACCUMULATOR_REGISTERS: usize = 2 * WIDTH / 32;
const L2_REGISTERS: usize = L2 / 16;
/// Sums that are built side by side, which hides the latency of a dot product.
const CHAINS: usize = 4;

#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn accelerate<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn update(parent: &Accumulator, update: Update<'_>, child: &mut Accumulator) {
    portable::update_inline(parent, update, child);
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn propagate(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
    l2: &L2Layer,
) -> [i32; OUTPUTS] {
    // Kept in memory, a broadcast is a load. In registers it would be a shuffle.
    let active = screlu(accumulator, forced, &bucket.accumulator_bias);
    let hidden = avx2::split_signs(cast(l1_sums(black_box(&active), &bucket.l1)));
    outputs(l2_sums(black_box(&hidden), l2), l2)
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn policy(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
) -> [i32; L1] {
    let active = screlu(accumulator, forced, &bucket.accumulator_bias);
    cast(l1_sums(black_box(&active), &bucket.policy))
}

/// SCReLU of each lane, as bytes, four to an item.
#[inline]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn screlu(accumulator: &Accumulator, forced: &Accumulator, bias: &Accumulator) -> [i32; QUADS] {
    let [accumulator, forced, bias]: [&[__m512i; ACCUMULATOR_REGISTERS]; 3] =
        [accumulator, forced, bias].map(cast_ref);
    let mut bytes = [_mm256_setzero_si256(); ACCUMULATOR_REGISTERS];
    for (index, packed) in bytes.iter_mut().enumerate() {
        let sum =
            _mm512_add_epi16(_mm512_add_epi16(accumulator[index], forced[index]), bias[index]);
        let positive = _mm512_max_epi16(sum, _mm512_setzero_si512());
        let clamped = _mm512_min_epi16(positive, _mm512_set1_epi16(ACCUMULATOR_ONE));
        *packed =
            _mm512_cvtepi16_epi8(_mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(clamped), clamped));
    }
    cast(bytes)
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn l1_sums(quads: &[i32; QUADS], l1: &L1Layer) -> __m512i {
    let weights: &[__m512i; QUADS] = cast_ref(&l1.by_quad);
    let mut chains = [_mm512_setzero_si512(); CHAINS];
    chains[0] = cast(l1.bias);
    for (quads, weights) in
        quads.as_chunks::<CHAINS>().0.iter().zip(weights.as_chunks::<CHAINS>().0)
    {
        for chain in 0..CHAINS {
            let inputs = _mm512_set1_epi32(quads[chain]);
            chains[chain] = _mm512_dpbusd_epi32(chains[chain], inputs, weights[chain]);
        }
    }
    let [a, b, c, d] = chains;
    _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d))
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn l2_sums(pairs: &[i32; L1], l2: &L2Layer) -> [__m512i; L2_REGISTERS] {
    let weights: &[[__m512i; L2_REGISTERS]; L1] = cast_ref(&l2.by_pair);
    let mut chains = [[_mm512_setzero_si512(); L2_REGISTERS]; CHAINS];
    chains[0] = cast(l2.bias);
    for (pairs, weights) in
        pairs.as_chunks::<CHAINS>().0.iter().zip(weights.as_chunks::<CHAINS>().0)
    {
        for chain in 0..CHAINS {
            for (sum, &weights) in chains[chain].iter_mut().zip(&weights[chain]) {
                *sum = _mm512_dpwssd_epi32(*sum, _mm512_set1_epi32(pairs[chain]), weights);
            }
        }
    }
    let [mut sums, b, c, d] = chains;
    for (part, sum) in sums.iter_mut().enumerate() {
        *sum =
            _mm512_add_epi32(_mm512_add_epi32(*sum, b[part]), _mm512_add_epi32(c[part], d[part]));
    }
    sums
}

/// Activates L2's `sums`, and weighs them for each output.
#[inline]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn outputs(sums: [__m512i; L2_REGISTERS], l2: &L2Layer) -> [i32; OUTPUTS] {
    let weights: &[[__m512i; L2_REGISTERS]; OUTPUTS] = cast_ref(&l2.outputs);
    let mut totals = [_mm512_setzero_si512(); OUTPUTS];
    for (part, sum) in sums.into_iter().enumerate() {
        let unit = _mm512_max_epi32(_mm512_srai_epi32::<{ L2_SHIFT as u32 }>(sum), cast([0; 16]));
        let unit = _mm512_min_epi32(unit, _mm512_set1_epi32(HIDDEN_CAP.into()));
        for (total, weights) in totals.iter_mut().zip(weights) {
            // Both factors fit 16 bits, and the unit's high half is zero.
            *total = _mm512_add_epi32(*total, _mm512_madd_epi16(unit, weights[part]));
        }
    }
    let [first, second] = totals;
    let [low, high] = cast(_mm512_add_epi32(
        _mm512_unpacklo_epi32(first, second),
        _mm512_unpackhi_epi32(first, second),
    ));
    avx2::add_alternate(_mm256_add_epi32(low, high))
}

#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn project(
    embeddings: &[[f32; EMBEDDING]; TILE],
    matrix: &[[f32; WIDTH]; EMBEDDING],
) -> [[f32; WIDTH]; TILE] {
    let mut tile = [[_mm512_setzero_ps(); WIDTH / 16]; TILE];
    for (term, &row) in matrix.iter().enumerate() {
        let row: [__m512; WIDTH / 16] = cast(row);
        for (sums, embedding) in tile.iter_mut().zip(embeddings) {
            let factor = _mm512_set1_ps(embedding[term]);
            for (sum, values) in sums.iter_mut().zip(row) {
                *sum = _mm512_add_ps(*sum, _mm512_mul_ps(values, factor));
            }
        }
    }
    cast(tile)
}
