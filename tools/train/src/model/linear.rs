//! A linear layer over a batch of rows, forward and backward.

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2};

fn view<const N: usize>(rows: &[[f32; N]]) -> ArrayView2<'_, f32> {
    ArrayView2::from(rows)
}

fn view_mut<const N: usize>(rows: &mut [[f32; N]]) -> ArrayViewMut2<'_, f32> {
    ArrayViewMut2::from(rows)
}

/// `outputs = inputs × weights`
pub fn forward<const IN: usize, const OUT: usize>(
    inputs: &[[f32; IN]],
    weights: &[[f32; OUT]; IN],
    outputs: &mut Vec<[f32; OUT]>,
) {
    outputs.resize(inputs.len(), [0.0; OUT]);
    general_mat_mul(1.0, &view(inputs), &view(weights), 0.0, &mut view_mut(outputs));
}

/// Adds the batch's share to the gradient of the weights.
pub fn learn<const IN: usize, const OUT: usize>(
    inputs: &[[f32; IN]],
    output_errors: &[[f32; OUT]],
    gradient: &mut [[f32; OUT]; IN],
) {
    general_mat_mul(1.0, &view(inputs).t(), &view(output_errors), 1.0, &mut view_mut(gradient));
}

/// `input_errors = output_errors × weightsᵀ`
pub fn backward<const IN: usize, const OUT: usize>(
    output_errors: &[[f32; OUT]],
    weights: &[[f32; OUT]; IN],
    input_errors: &mut Vec<[f32; IN]>,
) {
    input_errors.resize(output_errors.len(), [0.0; IN]);
    general_mat_mul(
        1.0,
        &view(output_errors),
        &view(weights).t(),
        0.0,
        &mut view_mut(input_errors),
    );
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value;
    }
}
