//! How the host speaks of what is on the GPU.

const FLOAT: usize = size_of::<f32>();

/// A stretch of the GPU's memory.
#[derive(Clone, Copy)]
pub struct Memory {
    pub address: u64,
    pub bytes: usize,
}

impl Memory {
    /// `count` matrices, one after another, from the float at `start` on.
    pub fn matrices(self, start: usize, [count, rows, columns]: [usize; 3]) -> Matrices {
        assert!((start + count * rows * columns) * FLOAT <= self.bytes, "the matrices fit");
        let address = self.address + (start * FLOAT) as u64;
        Matrices { address, count, rows, columns, is_transposed: false }
    }
}

/// Matrices of floats, each stored row by row. In a product, a single one stands for any number.
#[derive(Clone, Copy)]
pub struct Matrices {
    pub address: u64,
    pub count: usize,
    pub rows: usize,
    pub columns: usize,
    pub is_transposed: bool,
}

impl Matrices {
    pub fn t(self) -> Matrices {
        Matrices { is_transposed: !self.is_transposed, ..self }
    }

    pub fn only(self, index: usize) -> Matrices {
        let address = self.address + (index * self.rows * self.columns * FLOAT) as u64;
        Matrices { address, count: 1, ..self }
    }

    pub fn shape(self) -> [usize; 2] {
        if self.is_transposed { [self.columns, self.rows] } else { [self.rows, self.columns] }
    }

    pub fn stride(self) -> i64 {
        if self.count == 1 { 0 } else { (self.rows * self.columns) as i64 }
    }

    pub fn memory(self) -> Memory {
        Memory { address: self.address, bytes: self.len() * FLOAT }
    }

    /// How many floats they hold.
    pub fn len(self) -> usize {
        self.count * self.rows * self.columns
    }
}

#[derive(Clone, Copy)]
pub enum Precision {
    Full,
    /// The factors are cut to ten bits, for the tensor cores.
    Quick,
}

/// The threads that run a kernel.
#[derive(Clone, Copy)]
pub struct Grid {
    pub blocks: usize,
    pub threads: usize,
    pub shared_bytes: usize,
}

impl Grid {
    pub fn new(blocks: usize, threads: usize) -> Grid {
        Grid { blocks, threads, shared_bytes: 0 }
    }

    /// Blocks of one warp.
    pub fn warps(count: usize) -> Grid {
        Grid::new(count, 32)
    }

    /// A thread for each of `count` items, and a few more.
    pub fn each(count: usize) -> Grid {
        const THREADS: usize = 256;
        Grid::new(count.div_ceil(THREADS), THREADS)
    }
}

/// What a kernel can be given. It reads as many of the word's low bytes as its parameter has.
pub trait Argument {
    fn word(&self) -> u64;
}

impl Argument for u64 {
    fn word(&self) -> u64 {
        *self
    }
}

impl Argument for usize {
    fn word(&self) -> u64 {
        *self as u64
    }
}

impl Argument for f32 {
    fn word(&self) -> u64 {
        self.to_bits().into()
    }
}

impl Argument for Memory {
    fn word(&self) -> u64 {
        self.address
    }
}

impl Argument for Matrices {
    fn word(&self) -> u64 {
        self.address
    }
}
