//! What an engine is asked, and what it answers, in any dialect.

use std::time::Duration;

use ninefold::{Position, Record, Square};
use ninefold_shared::ugi::Info;

/// What a player is shown when it is their turn.
pub struct Turn<'a> {
    pub record: &'a Record,
    pub position: &'a Position,
    /// The moves to list, in a dialect that lists them.
    pub offered: &'a [Square],
    /// The time left and the increment of X and of O, for those that have a clock.
    pub clocks: [Option<(Duration, Duration)>; 2],
    /// How many moves the mover's clock must last, if not the whole game.
    pub moves_to_go: Option<u32>,
    /// How long the move may take, margin apart.
    pub allowed: Duration,
}

pub struct Answer {
    /// The move, or the text that should have been one.
    pub square: Result<Square, String>,
    pub info: Option<Info>,
    pub time: Duration,
}
