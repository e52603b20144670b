//! Whole pages from the heap, where there are no memory maps.

use bytemuck::Zeroable;

#[derive(Zeroable)]
#[repr(C, align(4096))]
pub(super) struct Page([u8; 4096]);

pub(super) type Block = Box<[Page]>;

pub(super) fn zeroed(bytes: usize) -> Option<Block> {
    bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<Page>())).ok()
}
