//! A growable matrix whose rows start on cache lines, so that no vector load straddles two.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

/// The values in a cache line. Every width is a multiple of this.
pub const LINE: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; LINE]);

#[derive(Default)]
pub struct Matrix<const COLUMNS: usize> {
    lines: Vec<CacheLine>,
    rows: usize,
}

impl<const COLUMNS: usize> Matrix<COLUMNS> {
    /// Sets the number of rows. What they hold is left for the caller to overwrite.
    pub fn resize(&mut self, rows: usize) {
        self.rows = rows;
        self.lines.resize(self.lines.len().max(rows * COLUMNS / LINE), CacheLine::zeroed());
    }

    /// Becomes so many rows of zeros.
    pub fn reset(&mut self, rows: usize) {
        self.resize(rows);
        self.as_flattened_mut().fill(0.0);
    }

    /// Becomes these rows.
    pub fn set(&mut self, rows: impl ExactSizeIterator<Item = [f32; COLUMNS]>) {
        self.resize(rows.len());
        self.iter_mut().zip(rows).for_each(|(stored, row)| *stored = row);
    }
}

impl<const COLUMNS: usize> Deref for Matrix<COLUMNS> {
    type Target = [[f32; COLUMNS]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &bytemuck::cast_slice(&self.lines).as_chunks().0[..self.rows]
    }
}

impl<const COLUMNS: usize> DerefMut for Matrix<COLUMNS> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut bytemuck::cast_slice_mut(&mut self.lines).as_chunks_mut().0[..self.rows]
    }
}
