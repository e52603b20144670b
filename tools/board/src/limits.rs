//! What one browser, and all of them together, may ask for. `docs/board.md` lists them.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 32 * 1024;
pub const MESSAGES_PER_SECOND: f64 = 40.0;
pub const MESSAGE_BURST: f64 = 200.0;
pub const CONNECTIONS: usize = 5_000;
/// A browser that falls this many messages behind is cut off, and catches up by reconnecting.
pub const UNSENT_MESSAGES: usize = 256;
pub const SILENCE: Duration = Duration::from_secs(90);
pub const SEARCH_TIME: Duration = Duration::from_secs(30);
pub const NAME_CHARS: usize = 24;
pub const CLOCK_SECONDS: u32 = 3 * 3_600;
pub const INCREMENT_SECONDS: u32 = 180;

/// A token bucket.
pub struct RateLimit {
    tokens: f64,
    refilled: Instant,
}

impl RateLimit {
    pub fn new() -> RateLimit {
        RateLimit { tokens: MESSAGE_BURST, refilled: Instant::now() }
    }

    pub fn allows_one(&mut self) -> bool {
        let since = std::mem::replace(&mut self.refilled, Instant::now()).elapsed();
        self.tokens = (self.tokens + since.as_secs_f64() * MESSAGES_PER_SECOND).min(MESSAGE_BURST);
        let allowed = self.tokens >= 1.0;
        self.tokens -= f64::from(allowed);
        allowed
    }
}
