//! The tags and comments that `report` and resuming rely on. `docs/arena-reference.md` lists them.

use anyhow::{Result, ensure};
use ninefold::Record;
use ninefold::unstable::quote;

pub const DEFAULT_EVENT: &str = "Ninefold arena";

pub const FORMAT: &str = "ArenaFormat";
pub const FORMAT_VERSION: &str = "2";
pub const MATCH: &str = "MatchId";
pub const TERMS: &str = "TermsId";
pub const PAIR: &str = "Pair";
pub const CONTINUES: &str = "Continues";
pub const TERMINATION: &str = "Termination";
pub const REASON: &str = "Reason";

// These have one tag for X and one for O.
pub const NAMES: [&str; 2] = ["White", "Black"];
pub const IDS: [&str; 2] = ["WhiteId", "BlackId"];
pub const COMMANDS: [&str; 2] = ["WhiteCommand", "BlackCommand"];
pub const LATE_MOVES: [&str; 2] = ["WhiteLateMoves", "BlackLateMoves"];

// The values of `Termination` that the arena writes.
pub const NORMAL: &str = "normal";
pub const ADJUDICATION: &str = "adjudication";
pub const CRASH: &str = "crash";
pub const STALL: &str = "stall";
pub const FLOOD: &str = "output flood";
pub const TIME_FORFEIT: &str = "time forfeit";
pub const ILLEGAL_MOVE: &str = "illegal move";

/// The comment on a move of the opening.
pub const BOOK: &str = "book";

pub fn check_format(record: &Record) -> Result<()> {
    let version = record.tag(FORMAT).unwrap_or(FORMAT_VERSION);
    ensure!(
        matches!(version, "1" | FORMAT_VERSION),
        "the game has format {}, and this release reads 1 and {FORMAT_VERSION}",
        quote(version)
    );
    Ok(())
}

/// The match and the number, from 1, of a game that the arena scheduled.
pub fn match_and_round(record: &Record) -> Option<(&str, u64)> {
    Some((record.tag(MATCH)?, number(record, "Round")?))
}

pub fn number(record: &Record, tag: &str) -> Option<u64> {
    record.tag(tag)?.trim().parse().ok()
}

/// The name without the `#N` that the arena gives to equal names, if it has one.
pub fn unnumbered(name: &str) -> Option<&str> {
    name.rsplit_once('#').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(name, _)| name)
}
