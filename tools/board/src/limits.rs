//! What one browser, and all of them together, may ask for. `docs/board.md` lists them.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 32 * 1024;
pub const MESSAGES_PER_SECOND: f64 = 40.0;
pub const MESSAGE_BURST: f64 = 200.0;
pub const CONNECTIONS: usize = 5_000;
/// For each unfinished game that an address may have: its connections, and its new games an hour.
pub const CONNECTIONS_PER_GAME: usize = 5;
pub const HOURLY_GAMES_PER_GAME: f64 = 3.0;
pub const FILE_BYTES: usize = 16 << 20;
pub const FILES_AT_ONCE: usize = 2;
/// A browser that falls this many messages behind is cut off, and catches up by reconnecting.
pub const UNSENT_MESSAGES: usize = 256;
pub const SILENCE: Duration = Duration::from_secs(90);
pub const PING_INTERVAL: Duration = Duration::from_secs(8);
/// A link that answers no ping for this long is dead.
pub const DEAD_LINK: Duration = Duration::from_secs(30);
pub const SEARCH_TIME: Duration = Duration::from_secs(30);
pub const NAME_CHARS: usize = 24;
pub const CLOCK_SECONDS: u32 = 3 * 3_600;
pub const INCREMENT_SECONDS: u32 = 180;

/// A refusal that passes by itself, so the page asks again.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Busy(pub String);

/// A token bucket.
pub struct RateLimit {
    burst: f64,
    per_second: f64,
    tokens: f64,
    refilled: Instant,
}

impl RateLimit {
    pub fn new(burst: f64, per_second: f64) -> RateLimit {
        RateLimit { burst, per_second, tokens: burst, refilled: Instant::now() }
    }

    pub fn has_one(&mut self) -> bool {
        self.refill() >= 1.0
    }

    /// Whether it is as good as new.
    pub fn is_rested(&mut self) -> bool {
        self.refill() >= self.burst
    }

    pub fn allows_one(&mut self) -> bool {
        let allowed = self.has_one();
        self.tokens -= f64::from(allowed);
        allowed
    }

    fn refill(&mut self) -> f64 {
        let since = std::mem::replace(&mut self.refilled, Instant::now()).elapsed();
        self.tokens = (self.tokens + since.as_secs_f64() * self.per_second).min(self.burst);
        self.tokens
    }
}
