//! How much an engine may think.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

/// No time may be longer, which keeps every sum of times far from overflow.
pub const LONGEST_MILLIS: u64 = 1_000 * 3_600 * 24 * 30;

/// A clock, written `[MOVES/]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// After each so many moves, `base` is added again.
    pub moves: Option<NonZeroU32>,
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// The time for the first move. A clock that is all increment starts with one.
    pub fn start(self) -> Duration {
        if self.base.is_zero() { self.increment } else { self.base }
    }

    /// How many moves the clock must last, after `played`.
    pub fn moves_to_go(self, played: u32) -> Option<u32> {
        self.moves.map(|moves| moves.get() - played % moves)
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, Self::Err> {
        let read = || {
            let (moves, times) = match text.split_once('/') {
                Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
                None => (None, text),
            };
            let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
            let control =
                TimeControl { moves, base: seconds(base)?, increment: seconds(increment)? };
            (!control.start().is_zero()).then_some(control)
        };
        read().ok_or("expected seconds+increment, such as 10+0.1, or moves/seconds, such as 40/60")
    }
}

/// Such as `90`, `90s` or `1:30`.
fn seconds(text: &str) -> Option<Duration> {
    let text = text.trim();
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = seconds.strip_suffix('s').unwrap_or(seconds).parse().ok();
    let minutes = Duration::from_secs(60) * minutes.parse::<u32>().ok()?;
    let time = Duration::try_from_secs_f64(seconds?).ok()?.checked_add(minutes)?;
    (time.as_millis() <= LONGEST_MILLIS.into()).then_some(time)
}

/// A value of `--tc`, after any `N:`.
#[derive(Clone, Copy, Debug)]
pub struct GivenClock {
    pub control: TimeControl,
    /// Whether it starts as the seconds of `MINUTES:SECONDS` would, so that `N:` may be the minutes.
    pub may_be_seconds: bool,
}

impl FromStr for GivenClock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<GivenClock, Self::Err> {
        let base = text.split('+').next().unwrap_or_default();
        let may_be_seconds = matches!(
            base.as_bytes(),
            [b'0'..=b'5', b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9', b'.', ..]
        );
        Ok(GivenClock {
            control: text.parse()?,
            may_be_seconds: may_be_seconds && !base.ends_with('s'),
        })
    }
}

/// A time in whole milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Millis(pub Duration);

impl FromStr for Millis {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Millis, Self::Err> {
        let millis = text.parse().ok().filter(|&millis| millis <= LONGEST_MILLIS);
        millis
            .map(|millis| Millis(Duration::from_millis(millis)))
            .ok_or("expected whole milliseconds, up to 30 days")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub clock: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Limits {
    pub fn is_empty(&self) -> bool {
        *self == Limits::default()
    }

    pub fn is_timed(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some()
    }
}

/// As PGN's `TimeControl` tag has it, as far as that goes.
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.clock.map(|clock| {
                let moves = clock.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
                format!("{moves}{}+{}", clock.base.as_secs_f64(), clock.increment.as_secs_f64())
            }),
            self.move_time.map(|time| format!("{}/move", time.as_secs_f64())),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("depth {depth}")),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join(", ").fmt(f)
    }
}
