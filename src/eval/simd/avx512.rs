//! The two matrix products of `avx2`, with AVX-512's VNNI instructions.
//!
//! It keeps to 256-bit registers, since 512-bit ones made the search slower than AVX2 on Ice Lake.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref};

use super::avx2::{self, L1_REGISTERS, L2_REGISTERS, QUADS};
use crate::eval::layers::{Accumulator, Bucket, L1Layer, L2Layer};
use crate::eval::weights::{L1, OUTPUTS};

#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn propagate(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
    l2: &L2Layer,
) -> [i32; OUTPUTS] {
    let active = avx2::screlu(accumulator, forced, &bucket.accumulator_bias);
    let hidden = avx2::split_signs(l1_sums(black_box(&active), &bucket.l1));
    avx2::outputs(l2_sums(black_box(&hidden), l2), l2)
}

#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
pub(super) fn policy(
    accumulator: &Accumulator,
    forced: &Accumulator,
    bucket: &Bucket,
) -> [i32; L1] {
    let active = avx2::screlu(accumulator, forced, &bucket.accumulator_bias);
    cast(l1_sums(black_box(&active), &bucket.policy))
}

#[inline]
#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
fn l1_sums(quads: &[i32; QUADS], l1: &L1Layer) -> [__m256i; L1_REGISTERS] {
    let weights: &[[__m256i; L1_REGISTERS]; QUADS] = cast_ref(&l1.by_quad);
    // Several chains for each sum hide the instruction's latency.
    let mut chains = [[_mm256_setzero_si256(); L1_REGISTERS]; 2];
    chains[0] = cast(l1.bias);
    for (quads, weights) in quads.as_chunks::<2>().0.iter().zip(weights.as_chunks::<2>().0) {
        for ((sums, &quad), weights) in chains.iter_mut().zip(quads).zip(weights) {
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = _mm256_dpbusd_epi32(*sum, _mm256_set1_epi32(quad), weights);
            }
        }
    }
    add(chains[0], chains[1])
}

#[inline]
#[target_feature(enable = "avx512vl,avx512vnni,bmi1,bmi2")]
fn l2_sums(pairs: &[i32; L1], l2: &L2Layer) -> [__m256i; L2_REGISTERS] {
    let weights: &[[__m256i; L2_REGISTERS]; L1] = cast_ref(&l2.by_pair);
    let mut chains = [cast(l2.bias), [_mm256_setzero_si256(); L2_REGISTERS]];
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
