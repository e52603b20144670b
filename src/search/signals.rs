//! How another thread steers a running search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use web_time::Instant;

/// A handle that stops one search. Clones share their state.
///
/// Each search gets a new one, so a late `stop` can never reach the next search.
#[derive(Clone, Debug, Default)]
pub struct Signals(Arc<State>);

#[derive(Debug, Default)]
struct State {
    stopped: AtomicBool,
    ponder: bool,
    ponder_hit: OnceLock<Instant>,
}

impl Signals {
    /// Signals for a search whose clock does not run until [`Signals::ponder_hit`].
    pub(crate) fn pondering() -> Signals {
        Signals(Arc::new(State { ponder: true, ..State::default() }))
    }

    /// Makes the search return its best move so far, even if it has not yet begun.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Signals::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.ponder && self.0.ponder_hit.get().is_none()
    }

    /// When the clock began to run for a search begun at `start`, unless it is still pondering.
    pub(super) fn clock_start(&self, start: Instant) -> Option<Instant> {
        if self.0.ponder { self.0.ponder_hit.get().map(|&hit| hit.max(start)) } else { Some(start) }
    }
}
