//! What the standings need to know of one game.

use std::time::Duration;

use anyhow::{Result, bail};
use ninefold::unstable::quote;
use ninefold::{Outcome, Player, Record, RecordedMove};

use super::likeness::{hash, position_key};
use super::tags::{self, BOOK, CRASH, FLOOD, ILLEGAL_MOVE, STALL, TIME_FORFEIT};

/// Ours, and then the PGN standard's. Any other termination is a game that was played out.
const FORFEITS: [&str; 9] = [
    CRASH,
    STALL,
    FLOOD,
    ILLEGAL_MOVE,
    TIME_FORFEIT,
    "abandoned",
    "death",
    "emergency",
    "rules infraction",
];
/// The values of cutegames' `Adjudicated` tag that are forfeits, and our names for them.
const ADJUDICATED: [(&str, &str); 3] =
    [("out of time", TIME_FORFEIT), ("crashed", CRASH), ("illegal move", ILLEGAL_MOVE)];

/// Arrays hold X's figure and then O's.
#[derive(Clone, Debug, Default)]
pub struct Played {
    pub half_points: [u8; 2],
    /// The same for games that may form a pair: a hash of the rules and the opening's position.
    pub opening: u64,
    /// The same for a game and its repeats: a hash of the rules, the last position and the result.
    ///
    /// A loss on time has none. It is the clock's doing, so a like one is still a new event.
    pub ending: Option<u64>,
    /// How the loser forfeited, if they did.
    pub forfeit: Option<&'static str>,
    pub timed_moves: [u64; 2],
    pub seconds: [f64; 2],
    pub late_moves: [u64; 2],
}

impl Played {
    pub fn read(record: &Record) -> Result<Played> {
        tags::check_format(record)?;
        let half_points = match (record.result, record.tag("Adjudicated")) {
            (Some(Outcome::Win(Player::X)), _) => [2, 0],
            (Some(Outcome::Win(Player::O)), _) => [0, 2],
            (Some(Outcome::Draw), _) => [1, 1],
            (None, Some(cause)) => bail!("the game has no result: {}", quote(cause)),
            (None, None) => bail!("the game has no result"),
        };
        let (positions, forfeit) = (record.positions(), forfeit(record));
        let book = record.moves().iter().take_while(|played| is_book(played)).count();
        let rules = record.tag("Rules").unwrap_or("standard").to_ascii_lowercase();
        let key_at = |ply: usize| (&rules, position_key(&positions[ply]));
        let mut played = Played {
            half_points,
            opening: hash(key_at(book)),
            ending: (forfeit != Some(TIME_FORFEIT))
                .then(|| hash((key_at(record.moves().len()), half_points))),
            forfeit,
            late_moves: tags::LATE_MOVES.map(|tag| tags::number(record, tag).unwrap_or(0).min(81)),
            ..Played::default()
        };
        for (position, time) in positions.iter().zip(record.moves().iter().map(time_taken)) {
            let side = position.side_to_move().index();
            played.timed_moves[side] += u64::from(time.is_some());
            played.seconds[side] += time.unwrap_or_default().as_secs_f64();
        }
        Ok(played)
    }
}

fn is_book(played: &RecordedMove) -> bool {
    played.comment.eq_ignore_ascii_case(BOOK)
}

fn forfeit(record: &Record) -> Option<&'static str> {
    let says = |tag, value| record.tag(tag).is_some_and(|it| it.trim().eq_ignore_ascii_case(value));
    let adjudicated = ADJUDICATED.into_iter().find(|(value, _)| says("Adjudicated", value));
    let stated = FORFEITS.into_iter().find(|value| says(tags::TERMINATION, value));
    stated.or(adjudicated.map(|(_, ours)| ours))
}

/// The time at the end of a move's comment.
fn time_taken(played: &RecordedMove) -> Option<Duration> {
    let seconds = played.comment.split_whitespace().next_back()?.strip_suffix('s')?;
    Duration::try_from_secs_f64(seconds.parse().ok()?).ok()
}
