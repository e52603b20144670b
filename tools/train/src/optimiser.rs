//! SOAP: Adam, run in the basis in which each matrix's gradients are uncorrelated.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Zip};
use ninefold::unstable::training::Weights;

use crate::parameters::tensors;

const MOMENTUM: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.99;
const STEPS_BETWEEN_BASES: u64 = 32;

pub struct Optimiser {
    tensors: Vec<TensorState>,
    pub steps_taken: u64,
}

struct TensorState {
    momentum: Array2<f32>,
    /// Kept in the rotated basis.
    variance: Array2<f32>,
    /// For a matrix, the side of its rows and the side of its columns.
    sides: Option<[Side; 2]>,
}

struct Side {
    covariance: Array2<f32>,
    /// Its rows follow the covariance's eigenvectors.
    basis: Array2<f32>,
}

impl Optimiser {
    pub fn new() -> Optimiser {
        let mut shapes: Box<Weights> = bytemuck::zeroed_box();
        let side = |size: usize| Side {
            covariance: Array2::zeros((size, size)),
            basis: Array2::eye(size),
        };
        let states = tensors(&mut shapes).into_iter().map(|tensor| {
            let columns = tensor.columns.unwrap_or(1);
            let shape = (tensor.values.len() / columns, columns);
            let sides = tensor.columns.map(|_| [side(shape.0), side(shape.1)]);
            TensorState { momentum: Array2::zeros(shape), variance: Array2::zeros(shape), sides }
        });
        Optimiser { tensors: states.collect(), steps_taken: 0 }
    }

    /// Moves `weights` against `gradient`, and zeroes `gradient`.
    pub fn step(&mut self, weights: &mut Weights, gradient: &mut Weights, rate: f32, decay: f32) {
        self.steps_taken += 1;
        let learnt = tensors(weights).into_iter().zip(tensors(gradient));
        for ((tensor, slopes), state) in learnt.zip(&mut self.tensors) {
            // A head or a bucket that no sample reaches must not decay.
            if slopes.values.iter().all(|&slope| slope == 0.0) {
                continue;
            }
            let matrix = ArrayView2::from_shape(state.momentum.dim(), slopes.values)
                .expect("the shapes agree");
            let direction = state.direction(matrix, self.steps_taken);
            let shrink = if tensor.columns.is_some() { 1.0 - rate * decay } else { 1.0 };
            for (value, step) in tensor.values.iter_mut().zip(&direction) {
                *value = (*value * shrink - rate * tensor.pace * step)
                    .clamp(-tensor.limit, tensor.limit);
            }
            slopes.values.fill(0.0);
        }
    }

    /// Every number that a checkpoint must keep, always in the same order.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.tensors.iter_mut().flat_map(|tensor| {
            let sides = tensor
                .sides
                .iter_mut()
                .flatten()
                .flat_map(|side| [&mut side.covariance, &mut side.basis]);
            [&mut tensor.momentum, &mut tensor.variance].into_iter().chain(sides).flatten()
        })
    }
}

impl TensorState {
    fn direction(&mut self, gradient: ArrayView2<'_, f32>, step: u64) -> Array2<f32> {
        self.momentum
            .zip_mut_with(&gradient, |mean, slope| *mean += (1.0 - MOMENTUM) * (slope - *mean));
        let Some([rows, columns]) = &mut self.sides else {
            return normalise(self.momentum.clone(), gradient, &mut self.variance, step);
        };
        rows.observe(gradient, step);
        columns.observe(gradient.t(), step);
        let rotate = |matrix: ArrayView2<'_, f32>| rows.basis.dot(&matrix).dot(&columns.basis.t());
        let rotated = normalise(
            rotate(self.momentum.view()),
            rotate(gradient).view(),
            &mut self.variance,
            step,
        );
        rows.basis.t().dot(&rotated).dot(&columns.basis)
    }
}

/// Adam's step: the momentum over the root of the gradient's running mean square.
fn normalise(
    mut momentum: Array2<f32>,
    gradient: ArrayView2<'_, f32>,
    variance: &mut Array2<f32>,
    step: u64,
) -> Array2<f32> {
    let unbiased = 1.0 - VARIANCE_DECAY.powf(step as f32);
    Zip::from(&mut momentum).and(gradient).and(variance).for_each(|mean, slope, square| {
        *square += (1.0 - VARIANCE_DECAY) * (slope * slope - *square);
        *mean = (*mean / ((*square / unbiased).sqrt() + 1e-12)).clamp(-3.0, 3.0);
    });
    momentum
}

impl Side {
    fn observe(&mut self, gradient: ArrayView2<'_, f32>, step: u64) {
        general_mat_mul(
            1.0 - VARIANCE_DECAY,
            &gradient,
            &gradient.t(),
            VARIANCE_DECAY,
            &mut self.covariance,
        );
        if step.is_power_of_two() || step.is_multiple_of(STEPS_BETWEEN_BASES) {
            self.improve_basis();
        }
    }

    /// One step of orthogonal iteration.
    fn improve_basis(&mut self) {
        // A little of the old basis keeps the rows independent where the gradient is always zero.
        const DAMPING: f32 = 1e-5;
        let scaled = &self.covariance / (self.covariance.diag().sum() + f32::MIN_POSITIVE);
        self.basis = self.basis.dot(&scaled) + &self.basis * DAMPING;
        for index in 0..self.basis.nrows() {
            let (done, mut rest) = self.basis.view_mut().split_at(ndarray::Axis(0), index);
            let mut row = rest.row_mut(0);
            // Gram-Schmidt needs a second pass to stay accurate in single precision.
            for earlier in done.rows().into_iter().chain(done.rows()) {
                row.scaled_add(-row.dot(&earlier), &earlier);
            }
            row /= row.dot(&row).sqrt();
        }
    }
}
