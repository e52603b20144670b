//! How much an engine may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// No time may be longer, which keeps every sum of times far from overflow.
pub const LONGEST_MILLIS: u64 = 1_000 * 3_600 * 24 * 30;

/// A clock for the whole game, written `SECONDS+INCREMENT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, Self::Err> {
        let seconds = |text: &str| {
            let time = Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()?;
            (time.as_millis() <= LONGEST_MILLIS.into()).then_some(time)
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let times = seconds(base).filter(|base| !base.is_zero()).zip(seconds(increment));
        times
            .map(|(base, increment)| TimeControl { base, increment })
            .ok_or("expected seconds+increment, such as 10+0.1")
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
                format!("{}+{}", clock.base.as_secs_f64(), clock.increment.as_secs_f64())
            }),
            self.move_time.map(|time| format!("{}/move", time.as_secs_f64())),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("depth {depth}")),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join(", ").fmt(f)
    }
}
