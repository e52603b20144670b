//! Memory for the large tables.
#![allow(unsafe_code)]

#[cfg_attr(target_family = "wasm", path = "heap.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "mapped/mod.rs")]
mod block;

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

const MEGABYTE: usize = 1 << 20;

/// The memory that was asked for cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough free memory")]
#[non_exhaustive]
pub struct OutOfMemory;

/// A zeroed array on huge pages where the system has them, which spares most TLB misses.
pub(crate) struct Pages<T> {
    block: block::Block,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(len: usize) -> Result<Pages<T>, OutOfMemory> {
        const { assert!(align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let block = block::zeroed(len.saturating_mul(size_of::<T>())).ok_or(OutOfMemory)?;
        Ok(Pages { block, len, items: PhantomData })
    }

    /// Zeroes every item. It also faults the pages in, so that no search pays for that.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.block);
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the block is page-aligned, holds `len` items, and zero bytes are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.block.as_ptr().cast(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.block.as_mut_ptr().cast(), self.len) }
    }
}

/// Starts loading `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch cannot fault, and changes nothing that a program can see.
    unsafe {
        let address = std::ptr::from_ref(item);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = item;
}

/// Checks that so many search threads would fit, with all else that the engine may yet need.
///
/// An allocation that fails ends the process, so nothing may be let take the last of the memory.
pub(crate) fn check_room_for(threads: usize) -> Result<(), OutOfMemory> {
    /// Two more networks, and a table for `bench`.
    const SPARE: usize = 48 * MEGABYTE;
    /// A stack, the evaluation cache and the solver's own table.
    const THREAD: usize = 4 * MEGABYTE;
    Pages::<u8>::zeroed(SPARE + threads * THREAD).map(drop)
}

/// Stops glibc from reserving 64 MB of addresses for each thread, which a cap on them would count.
pub(crate) fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a parameter of the allocator, under the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
