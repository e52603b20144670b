//! A linear layer over a batch of rows, forward and backward.
//!
//! These matrices are small enough to stay in the cache, so a general product spends nearly as
//! long packing them as multiplying. This one works on them in place.

use std::array::from_fn;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

/// A product is worked out in tiles of this size, whose sums stay in registers.
const TILE_ROWS: usize = 8;
const TILE_COLUMNS: usize = 16;
/// The samples that go into a gradient at once: few enough to stay in the first-level cache.
const SAMPLES_AT_ONCE: usize = 64;

type Tile = [[f32; TILE_COLUMNS]; TILE_ROWS];

/// `outputs = inputs × weights`
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn forward<const IN: usize, const OUT: usize>(
    inputs: &[[f32; IN]],
    weights: &[[f32; OUT]; IN],
    outputs: &mut Vec<[f32; OUT]>,
) {
    const { assert!(OUT.is_multiple_of(TILE_COLUMNS)) };
    outputs.resize(inputs.len(), [0.0; OUT]);
    for column in 0..OUT / TILE_COLUMNS {
        let strip: [Strip; IN] = from_fn(|row| Strip(weights[row].as_chunks().0[column]));
        for (inputs, outputs) in inputs.chunks(TILE_ROWS).zip(outputs.chunks_mut(TILE_ROWS)) {
            // A short last chunk repeats a row, whose sums are not kept.
            let rows: [&[f32; IN]; TILE_ROWS] = from_fn(|row| &inputs[row.min(inputs.len() - 1)]);
            let mut tile = [[0.0; TILE_COLUMNS]; TILE_ROWS];
            for (input, Strip(weights)) in strip.iter().enumerate() {
                let factors = from_fn(|row| rows[row][input]);
                add_outer_product(
                    &mut tile,
                    factors,
                    weights,
                    target_cfg_f!(target_feature = "fma"),
                );
            }
            for (output, sums) in outputs.iter_mut().zip(tile) {
                output.as_chunks_mut().0[column] = sums;
            }
        }
    }
}

#[repr(align(64))]
struct Strip([f32; TILE_COLUMNS]);

/// Adds the batch's share to the gradient of the weights.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn learn<const IN: usize, const OUT: usize>(
    inputs: &[[f32; IN]],
    output_errors: &[[f32; OUT]],
    gradient: &mut [[f32; OUT]; IN],
) {
    const { assert!(IN.is_multiple_of(TILE_ROWS) && OUT.is_multiple_of(TILE_COLUMNS)) };
    for (inputs, errors) in
        inputs.chunks(SAMPLES_AT_ONCE).zip(output_errors.chunks(SAMPLES_AT_ONCE))
    {
        for column in 0..OUT / TILE_COLUMNS {
            for (row, slopes) in gradient.as_chunks_mut::<TILE_ROWS>().0.iter_mut().enumerate() {
                let mut tile = [[0.0; TILE_COLUMNS]; TILE_ROWS];
                for (inputs, errors) in inputs.iter().zip(errors) {
                    let (factors, errors) =
                        (inputs.as_chunks().0[row], &errors.as_chunks().0[column]);
                    add_outer_product(
                        &mut tile,
                        factors,
                        errors,
                        target_cfg_f!(target_feature = "fma"),
                    );
                }
                for (slopes, sums) in slopes.iter_mut().zip(&tile) {
                    add(&mut slopes.as_chunks_mut().0[column], sums);
                }
            }
        }
    }
}

/// `input_errors = output_errors × weightsᵀ`
pub fn backward<const IN: usize, const OUT: usize>(
    output_errors: &[[f32; OUT]],
    weights: &[[f32; OUT]; IN],
    input_errors: &mut Vec<[f32; IN]>,
) {
    let transposed: [[f32; IN]; OUT] = from_fn(|output| from_fn(|input| weights[input][output]));
    forward(output_errors, &transposed, input_errors);
}

#[inline(always)]
fn add_outer_product(
    tile: &mut Tile,
    factors: [f32; TILE_ROWS],
    row: &[f32; TILE_COLUMNS],
    has_fma: bool,
) {
    for (sums, factor) in tile.iter_mut().zip(factors) {
        for (sum, value) in sums.iter_mut().zip(row) {
            *sum = if has_fma { value.mul_add(factor, *sum) } else { value * factor + *sum };
        }
    }
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value;
    }
}
