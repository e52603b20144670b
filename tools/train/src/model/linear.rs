//! A linear layer over a batch of rows, forward and backward.
//!
//! The matrices are small and their sizes are constants, so these loops need none of the packing
//! that a general library does.

use std::array::{from_fn, from_mut};

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::matrix::{LINE, Matrix};

/// Samples whose gradient is summed in one go: few enough to stay in the first-level cache.
const SAMPLES: usize = 32;

/// `outputs = inputs × weights`
pub fn forward<const IN: usize, const OUT: usize>(
    inputs: &[[f32; IN]],
    weights: &[[f32; OUT]; IN],
    outputs: &mut Matrix<OUT>,
) {
    let mut aligned = Matrix::default();
    aligned.set(weights.iter().copied());
    multiply(inputs, &aligned, outputs);
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn multiply<const IN: usize, const OUT: usize>(
    inputs: &[[f32; IN]],
    weights: &Matrix<OUT>,
    outputs: &mut Matrix<OUT>,
) {
    let has_wide_registers = target_cfg_f!(target_feature = "avx512f");
    outputs.resize(inputs.len());
    let weights = &weights[..IN];
    let (blocks, rest) = inputs.as_chunks::<4>();
    let (output_blocks, output_rest) = outputs.as_chunks_mut::<4>();
    for (inputs, outputs) in blocks.iter().zip(output_blocks) {
        *outputs = [[0.0; OUT]; 4];
        add_products(outputs, weights, |row, term| inputs[row][term], has_wide_registers);
    }
    for (inputs, outputs) in rest.iter().zip(output_rest) {
        *outputs = [0.0; OUT];
        add_products(from_mut(outputs), weights, |_, term| inputs[term], has_wide_registers);
    }
}

/// Adds the batch's share to the gradient of the weights.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn learn<const IN: usize, const OUT: usize>(
    inputs: &[[f32; IN]],
    output_errors: &[[f32; OUT]],
    gradient: &mut [[f32; OUT]; IN],
) {
    let has_wide_registers = target_cfg_f!(target_feature = "avx512f");
    for (inputs, errors) in inputs.chunks(SAMPLES).zip(output_errors.chunks(SAMPLES)) {
        let inputs = &inputs[..errors.len()];
        for (block, rows) in gradient.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let factor = |row: usize, term: usize| inputs[term][4 * block + row];
            add_products(rows, errors, factor, has_wide_registers);
        }
    }
}

/// `input_errors = output_errors × weightsᵀ`
pub fn backward<const IN: usize, const OUT: usize>(
    output_errors: &[[f32; OUT]],
    weights: &[[f32; OUT]; IN],
    input_errors: &mut Matrix<IN>,
) {
    let mut transposed = Matrix::default();
    transposed.set((0..OUT).map(|output| from_fn(|input| weights[input][output])));
    multiply(output_errors, &transposed, input_errors);
}

/// Adds each of `terms` to each row of `sums`, times the `factor` of that row and term.
#[inline(always)]
fn add_products<const ROWS: usize, const N: usize>(
    sums: &mut [[f32; N]; ROWS],
    terms: &[[f32; N]],
    factor: impl Fn(usize, usize) -> f32,
    has_wide_registers: bool,
) {
    // Without AVX-512 the wide tile spills out of the registers.
    if has_wide_registers && N.is_multiple_of(4 * LINE) {
        add_tiles::<ROWS, N, { 4 * LINE }>(sums, terms, factor);
    } else {
        add_tiles::<ROWS, N, LINE>(sums, terms, factor);
    }
}

/// A tile of `COLUMNS` stays in registers.
#[inline(always)]
fn add_tiles<const ROWS: usize, const N: usize, const COLUMNS: usize>(
    sums: &mut [[f32; N]; ROWS],
    terms: &[[f32; N]],
    factor: impl Fn(usize, usize) -> f32,
) {
    for part in 0..N / COLUMNS {
        let mut tile: [[f32; COLUMNS]; ROWS] = from_fn(|row| sums[row].as_chunks().0[part]);
        for (term, values) in terms.iter().enumerate() {
            for (row, sums) in tile.iter_mut().enumerate() {
                add_scaled(sums, &values.as_chunks().0[part], factor(row, term));
            }
        }
        for (sums, tile) in sums.iter_mut().zip(tile) {
            sums.as_chunks_mut().0[part] = tile;
        }
    }
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value;
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum = value.mul_add(factor, *sum);
    }
}

#[inline(always)]
pub fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; LINE];
    for (left, right) in left.as_chunks::<LINE>().0.iter().zip(right.as_chunks::<LINE>().0) {
        sums = from_fn(|index| left[index].mul_add(right[index], sums[index]));
    }
    let halves: [f32; 8] = from_fn(|index| sums[index] + sums[index + 8]);
    let quarters: [f32; 4] = from_fn(|index| halves[index] + halves[index + 4]);
    quarters.iter().sum()
}
