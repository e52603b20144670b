//! The two matrix products of `avx2`, with AVX-512's VNNI instructions.
//!
//! It keeps to 256-bit registers, since 512-bit ones made the search slower than AVX2 on Ice Lake.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::avx2::{self, QUADS, TAIL_REGISTERS};
use crate::eval::network::{Gate, Lanes, Tail};
use crate::eval::weights::{GATE, OUTPUTS};

#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn propagate(lanes: &Lanes, forced: &Lanes, gate: &Gate, tail: &Tail) -> [i32; OUTPUTS] {
    let active = avx2::activate(lanes, forced, &gate.lane_bias);
    let hidden = avx2::split_signs(gate_sums(black_box(&active), gate));
    avx2::outputs(tail_sums(black_box(&hidden), tail), tail)
}

#[inline]
#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
fn gate_sums(quads: &[i32; QUADS], gate: &Gate) -> [__m256i; 2] {
    let weights: &[[__m256i; 2]; QUADS] = cast_ref(&gate.by_quad);
    // Several chains for each sum hide the instruction's latency.
    let mut chains = [[_mm256_setzero_si256(); 2]; 4];
    chains[0] = cast(gate.bias);
    for (quads, weights) in quads.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
        for ((sums, &quad), weights) in chains.iter_mut().zip(quads).zip(weights) {
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = _mm256_dpbusd_epi32(*sum, _mm256_set1_epi32(quad), weights);
            }
        }
    }
    let [a, b, c, d] = chains;
    add(add(a, b), add(c, d))
}

#[inline]
#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
fn tail_sums(pairs: &[i32; GATE], tail: &Tail) -> [__m256i; TAIL_REGISTERS] {
    let weights: &[[__m256i; TAIL_REGISTERS]; GATE] = cast_ref(&tail.by_pair);
    let mut chains = [cast(tail.bias), [_mm256_setzero_si256(); TAIL_REGISTERS]];
    for (pairs, weights) in pairs.as_chunks::<2>().0.iter().zip(weights.as_chunks::<2>().0) {
        for ((sums, &pair), weights) in chains.iter_mut().zip(pairs).zip(weights) {
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = _mm256_dpwssd_epi32(*sum, _mm256_set1_epi32(pair), weights);
            }
        }
    }
    add(chains[0], chains[1])
}

#[inline]
#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
fn add<const N: usize>(mut sums: [__m256i; N], others: [__m256i; N]) -> [__m256i; N] {
    for (sum, other) in sums.iter_mut().zip(others) {
        *sum = _mm256_add_epi32(*sum, other);
    }
    sums
}
