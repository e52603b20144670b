//! A value for each cell of a board, in a form that the compiler turns into SIMD.

/// The nine cells are padded to this many, which fills a register.
pub(super) const LANES: usize = 16;

/// Like `array::from_fn`, which is not inlined, and so would miss the search's instruction set.
#[inline(always)]
pub(super) fn lanes<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; LANES] {
    let mut lanes = [T::default(); LANES];
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = value(index);
    }
    lanes
}
