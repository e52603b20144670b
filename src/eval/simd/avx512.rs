//! The arithmetic of `portable`, on 512-bit registers with VNNI.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::{Update, avx2, portable};
use crate::eval::network::{Gate, HIDDEN_CAP, LANE_ONE, Lanes, TAIL_SHIFT, Tail};
use crate::eval::weights::{GATE, LANES, OUTPUTS, TAIL};

const LANE_REGISTERS: usize = 2 * LANES / 32;
const QUADS: usize = 2 * LANES / 4;
const TAIL_REGISTERS: usize = TAIL / 16;

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn accelerate<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn update(parent: &Lanes, update: Update<'_>, child: &mut Lanes) {
    portable::update_inline(parent, update, child);
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn propagate(lanes: &Lanes, forced: &Lanes, gate: &Gate, tail: &Tail) -> [i32; OUTPUTS] {
    let active = activate(lanes, forced, &gate.lane_bias);
    let hidden = avx2::split_signs(cast(gate_sums(black_box(&active), gate)));
    let sums = tail_sums(black_box(&hidden), tail);

    let units = sums.map(|sum| {
        let unit = _mm512_srai_epi32::<{ TAIL_SHIFT as u32 }>(sum);
        let unit = _mm512_max_epi32(unit, _mm512_setzero_si512());
        _mm512_min_epi32(unit, _mm512_set1_epi32(HIDDEN_CAP.into()))
    });
    let weights: &[[__m512i; TAIL_REGISTERS]; OUTPUTS] = cast_ref(&tail.outputs);
    let total = |[low, high]: [__m512i; 2]| {
        _mm512_add_epi32(_mm512_madd_epi16(units[0], low), _mm512_madd_epi16(units[1], high))
    };
    let (first, second) = (total(weights[0]), total(weights[1]));
    let [low, high] = cast(_mm512_add_epi32(
        _mm512_unpacklo_epi32(first, second),
        _mm512_unpackhi_epi32(first, second),
    ));
    avx2::add_alternate(_mm256_add_epi32(low, high))
}

/// The activated lanes as bytes, four to an item, in the order that `packed_at` gives.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn activate(lanes: &Lanes, forced: &Lanes, bias: &Lanes) -> [i32; QUADS] {
    let [lanes, forced, bias]: [&[__m512i; LANE_REGISTERS]; 3] =
        [lanes, forced, bias].map(cast_ref);
    let square = |index: usize| {
        let sum = _mm512_add_epi16(_mm512_add_epi16(bias[index], forced[index]), lanes[index]);
        let positive = _mm512_max_epi16(sum, _mm512_setzero_si512());
        let clamped = _mm512_min_epi16(positive, _mm512_set1_epi16(LANE_ONE));
        _mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(clamped), clamped)
    };
    let bytes =
        [_mm512_packus_epi16(square(0), square(1)), _mm512_packus_epi16(square(2), square(3))];
    cast(bytes)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn gate_sums(quads: &[i32; QUADS], gate: &Gate) -> __m512i {
    let weights: &[__m512i; QUADS] = cast_ref(&gate.by_quad);
    // Eight chains hide the instruction's latency.
    let mut chains = [_mm512_setzero_si512(); 8];
    chains[0] = cast(gate.bias);
    for (quad, &weights) in weights.iter().enumerate() {
        let chain = &mut chains[quad % 8];
        *chain = _mm512_dpbusd_epi32(*chain, _mm512_set1_epi32(quads[packed_at(quad)]), weights);
    }
    let sum = |at: usize| add_four([chains[at], chains[at + 1], chains[at + 2], chains[at + 3]]);
    _mm512_add_epi32(sum(0), sum(4))
}

/// Where packing puts a quad. It takes two from each of its registers in turn.
const fn packed_at(quad: usize) -> usize {
    quad / 16 * 16 + quad % 8 / 2 * 4 + quad % 16 / 8 * 2 + quad % 2
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn tail_sums(pairs: &[i32; GATE], tail: &Tail) -> [__m512i; TAIL_REGISTERS] {
    let weights: &[[__m512i; TAIL_REGISTERS]; GATE] = cast_ref(&tail.by_pair);
    let bias: [__m512i; TAIL_REGISTERS] = cast(tail.bias);
    let sum = |register: usize| {
        let mut chains = [_mm512_setzero_si512(); 4];
        chains[0] = bias[register];
        for (index, (&pair, weights)) in pairs.iter().zip(weights).enumerate() {
            let chain = &mut chains[index % 4];
            *chain = _mm512_dpwssd_epi32(*chain, _mm512_set1_epi32(pair), weights[register]);
        }
        add_four(chains)
    };
    [sum(0), sum(1)]
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
fn add_four([a, b, c, d]: [__m512i; 4]) -> __m512i {
    _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d))
}
