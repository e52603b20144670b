//! Whole pages from the operating system.

mod free;

/// Anything smaller is taken without asking whether there is room.
const LARGE: usize = 32 << 20;

pub(super) type Block = memmap2::MmapMut;

pub(super) fn zeroed(bytes: usize) -> Option<Block> {
    // Linux grants more than it has and kills the process later, so ask first.
    if bytes > LARGE && free::bytes().is_some_and(|free| bytes as u64 > free) {
        return None;
    }
    let map = Block::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    if let Err(error) = map.advise(memmap2::Advice::HugePage) {
        log::debug!("no huge pages: {error}");
    }
    Some(map)
}
