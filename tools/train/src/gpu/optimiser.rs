//! SOAP on the GPU. Matrices of one shape stand together, so that one product serves them all.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use ninefold::unstable::training::Weights;

use super::device::Device;
use super::memory::Precision::{Full, Quick};
use super::memory::{Grid, Matrices, Memory};
use super::model::WEIGHTS;
use crate::optimiser::VARIANCE_DECAY;
use crate::parameters::tensors;

/// A new basis costs as much as many steps.
const STEPS_BETWEEN_BASES: u64 = 256;
/// After the first steps, only so many gradients go into the covariances.
const STEPS_BETWEEN_OBSERVATIONS: u64 = 4;
const FIRST_STEPS: u64 = 64;
const COVARIANCE_DECAY: f32 = 0.98;

/// `kernels/optimiser.cu` has the same struct.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Parameter {
    index: u32,
    pace: f32,
    decays: f32,
    limit: f32,
    step: f32,
}

pub struct Optimiser<'a> {
    device: &'a Device,
    count: usize,
    parameters: Memory,
    slopes: Memory,
    /// Both are kept in the rotated bases.
    momentum: Memory,
    variance: Memory,
    shapes: Vec<Shape>,
    steps_taken: u64,
}

/// All the matrices of one shape.
struct Shape {
    slopes: Matrices,
    half_rotated: Matrices,
    rows: Side,
    columns: Side,
}

struct Side {
    covariances: Matrices,
    bases: Matrices,
    products: Matrices,
}

impl<'a> Optimiser<'a> {
    pub fn new(device: &'a Device) -> Result<Optimiser<'a>> {
        let by_shape = parameters_by_shape();
        let all = Vec::from_iter(by_shape.values().flatten().copied());
        let floats = || device.allocate(all.len() * size_of::<f32>());
        let (slopes, mut shapes, mut start) = (floats()?, Vec::new(), 0);
        for (Reverse(shape), parameters) in by_shape {
            if let Some([rows, columns]) = shape {
                let count = parameters.len() / (rows * columns);
                shapes.push(Shape {
                    slopes: slopes.matrices(start, [count, rows, columns]),
                    half_rotated: device.matrices([count, rows, columns])?,
                    rows: Side::new(device, count, rows)?,
                    columns: Side::new(device, count, columns)?,
                });
            }
            start += parameters.len();
        }
        let (parameters, momentum, variance) = (device.upload(&all)?, floats()?, floats()?);
        Ok(Optimiser {
            device,
            count: all.len(),
            parameters,
            slopes,
            momentum,
            variance,
            shapes,
            steps_taken: 0,
        })
    }

    /// Moves the weights against the gradient, and zeroes that.
    pub fn step(&mut self, rate: f32, decay: f32, is_rounded: bool) -> Result<()> {
        self.steps_taken += 1;
        let Optimiser {
            device,
            count,
            parameters,
            slopes,
            momentum,
            variance,
            shapes,
            steps_taken,
        } = &*self;
        let grid = Grid::each(*count);
        device.launch("gather", grid, &[count, parameters, slopes])?;
        for Shape { slopes, half_rotated, rows, columns } in shapes {
            rows.observe(device, *slopes, *steps_taken)?;
            columns.observe(device, slopes.t(), *steps_taken)?;
            device.multiply([rows.bases, *slopes], *half_rotated, 0.0, Full)?;
            device.multiply([*half_rotated, columns.bases.t()], *slopes, 0.0, Full)?;
        }
        let unbiased = 1.0 - VARIANCE_DECAY.powf(*steps_taken as f32);
        device.launch("normalise", grid, &[count, slopes, momentum, variance, &unbiased])?;
        for Shape { slopes, half_rotated, rows, columns } in shapes {
            device.multiply([rows.bases.t(), *slopes], *half_rotated, 0.0, Quick)?;
            device.multiply([*half_rotated, columns.bases], *slopes, 0.0, Quick)?;
        }
        device.launch(
            "descend",
            grid,
            &[count, parameters, slopes, &rate, &decay, &u64::from(is_rounded)],
        )
    }
}

/// Vectors have no shape, and come last, since their odd lengths would misalign the matrices.
fn parameters_by_shape() -> BTreeMap<Reverse<Option<[usize; 2]>>, Vec<Parameter>> {
    let mut indices: Box<Weights> = bytemuck::zeroed_box();
    indices.values_mut().iter_mut().enumerate().for_each(|(index, value)| *value = index as f32);
    let mut by_shape = BTreeMap::<_, Vec<Parameter>>::new();
    for tensor in tensors(&mut indices).iter().filter(|tensor| tensor.values[0] < WEIGHTS as f32) {
        let shape = tensor.columns.map(|columns| [tensor.values.len() / columns, columns]);
        by_shape.entry(Reverse(shape)).or_default().extend(tensor.values.iter().map(|&index| {
            Parameter {
                index: index as u32,
                pace: tensor.pace,
                decays: shape.is_some().into(),
                limit: tensor.limit,
                step: tensor.step.unwrap_or(0.0),
            }
        }));
    }
    by_shape
}

impl Side {
    fn new(device: &Device, count: usize, size: usize) -> Result<Side> {
        let squares = || device.matrices([count, size, size]);
        let side = Side { covariances: squares()?, bases: squares()?, products: squares()? };
        let identities =
            (0..side.bases.len()).map(|item| f32::from(item / size % size == item % size));
        device.write(side.bases.memory(), &Vec::from_iter(identities))?;
        Ok(side)
    }

    fn observe(&self, device: &Device, slopes: Matrices, step: u64) -> Result<()> {
        let Side { covariances, bases, products } = self;
        if step < FIRST_STEPS || step.is_multiple_of(STEPS_BETWEEN_OBSERVATIONS) {
            device.multiply([slopes, slopes.t()], *covariances, COVARIANCE_DECAY, Full)?;
        }
        if step.is_power_of_two() || step.is_multiple_of(STEPS_BETWEEN_BASES) {
            device.multiply([*bases, *covariances], *products, 0.0, Full)?;
            device.launch(
                "orthogonalise",
                Grid::new(bases.count, 1024),
                &[&bases.rows, bases, products, covariances],
            )?;
        }
        Ok(())
    }
}
