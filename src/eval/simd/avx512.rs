//! The arithmetic of `portable`, on 512-bit registers with VNNI.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::{Update, avx2, portable};
use crate::eval::network::{Gate, HIDDEN_CAP, LANE_ONE, Lanes, OUTPUT_SHIFT, TAIL_SHIFT, Tail};
use crate::eval::weights::{GATE, LANES, TAIL};

const LANE_REGISTERS: usize = 2 * LANES / 32;
const QUADS: usize = 2 * LANES / 4;
const TAIL_REGISTERS: usize = TAIL / 16;

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub(super) fn update(parent: &Lanes, update: Update<'_>, child: &mut Lanes) {
    portable::update_inline(parent, update, child);
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub(super) fn propagate(lanes: &Lanes, forced: &Lanes, gate: &Gate, tail: &Tail) -> i32 {
    let active = activate(lanes, forced, &gate.lane_bias);
    let hidden = avx2::split_signs(cast(gate_sums(black_box(&active), gate)));
    let sums = tail_sums(black_box(&hidden), tail);

    let mut total = _mm512_setzero_si512();
    for (&sum, &weights) in sums.iter().zip(cast_ref::<_, [__m512i; TAIL_REGISTERS]>(&tail.output))
    {
        let unit = _mm512_srai_epi32::<{ TAIL_SHIFT as u32 }>(sum);
        let unit = _mm512_max_epi32(unit, _mm512_setzero_si512());
        let unit = _mm512_min_epi32(unit, _mm512_set1_epi32(HIDDEN_CAP.into()));
        total = _mm512_add_epi32(total, _mm512_madd_epi16(unit, weights));
    }
    (_mm512_reduce_add_epi32(total) + tail.output_bias) >> OUTPUT_SHIFT
}

/// The activated lanes as bytes, four to an item.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn activate(lanes: &Lanes, forced: &Lanes, bias: &Lanes) -> [i32; QUADS] {
    let [lanes, forced, bias]: [&[__m512i; LANE_REGISTERS]; 3] =
        [lanes, forced, bias].map(cast_ref);
    let mut bytes = [_mm256_setzero_si256(); LANE_REGISTERS];
    for (index, packed) in bytes.iter_mut().enumerate() {
        let sum = _mm512_add_epi16(_mm512_add_epi16(lanes[index], forced[index]), bias[index]);
        let positive = _mm512_max_epi16(sum, _mm512_setzero_si512());
        let clamped = _mm512_min_epi16(positive, _mm512_set1_epi16(LANE_ONE));
        let square = _mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(clamped), clamped);
        *packed = _mm512_cvtepi16_epi8(square);
    }
    cast(bytes)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn gate_sums(quads: &[i32; QUADS], gate: &Gate) -> __m512i {
    let weights: &[__m512i; QUADS] = cast_ref(&gate.by_quad);
    // Four chains hide the instruction's latency.
    let mut chains = [_mm512_setzero_si512(); 4];
    chains[0] = cast(gate.bias);
    for (quads, weights) in quads.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
        for (index, chain) in chains.iter_mut().enumerate() {
            *chain = _mm512_dpbusd_epi32(*chain, _mm512_set1_epi32(quads[index]), weights[index]);
        }
    }
    _mm512_add_epi32(_mm512_add_epi32(chains[0], chains[1]), _mm512_add_epi32(chains[2], chains[3]))
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn tail_sums(pairs: &[i32; GATE], tail: &Tail) -> [__m512i; TAIL_REGISTERS] {
    let weights: &[[__m512i; TAIL_REGISTERS]; GATE] = cast_ref(&tail.by_pair);
    let mut sums: [__m512i; TAIL_REGISTERS] = cast(tail.bias);
    for (&pair, weights) in pairs.iter().zip(weights) {
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(_mm512_set1_epi32(pair), weights));
        }
    }
    sums
}
