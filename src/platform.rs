//! Doing without threads, as WebAssembly must.

use std::sync::OnceLock;

pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

static PAUSE: OnceLock<fn()> = OnceLock::new();

/// Names the function that long work calls every millisecond or so, on a target with no threads.
///
/// There nothing else can run, and no `stop` can arrive, unless that function suspends the work.
#[cfg(feature = "unstable")]
pub fn set_pause(pause: fn()) {
    PAUSE.get_or_init(|| pause);
}

/// Gives the host a chance to run the command loop. With threads it compiles to nothing.
#[inline(always)]
pub(crate) fn pause() {
    if !HAS_THREADS && let Some(pause) = PAUSE.get() {
        pause();
    }
}
