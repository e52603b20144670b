//! One game: the rules, the clocks and the record.

use std::time::Duration;

use anyhow::Result;
use ninefold::unstable::{Record, RecordedMove, quote};
use ninefold::{Outcome, Player, Position};
use ninefold_shared::Fault;
use ninefold_shared::ugi::Score;

use crate::players::{Answer, Seat, Turn};

pub const EVENT: &str = "Ninefold arena";
/// The version of the tags and comments that `report` and resuming rely on.
pub const FORMAT_VERSION: &str = "1";
pub const FORMAT_TAG: &str = "ArenaFormat";
pub const NORMAL: &str = "normal";

/// Why a player loses without the game being played out.
struct Forfeit {
    loser: Player,
    termination: &'static str,
    reason: String,
}

impl Forfeit {
    fn new(loser: Player, fault: Fault) -> Forfeit {
        let termination = match fault {
            Fault::Crash => "crash",
            Fault::Stall => "stall",
            Fault::Flood => "output flood",
        };
        Forfeit { loser, termination, reason: fault.to_string() }
    }
}

/// Plays a game from `opening`. The seats are X's and O's.
pub fn play(mut seats: [&mut Seat; 2], opening: &Record) -> Result<Record> {
    let book = opening
        .squares()
        .map(|square| RecordedMove { comment: "book".to_owned(), ..square.into() });
    let mut record =
        Record { start: opening.start, moves: book.collect(), tags: tags(&seats), result: None };
    let mut forfeit = None;
    for side in Player::BOTH {
        if let Err(fault) = seats[side.index()].begin_game(side)? {
            forfeit.get_or_insert(Forfeit::new(side, fault));
        }
    }
    let (termination, reason) = match forfeit.or_else(|| play_moves(&mut seats, &mut record).err())
    {
        None => {
            record.result = record.end().outcome(seats[0].entrant.rules);
            (NORMAL, None)
        }
        Some(Forfeit { loser, termination, reason }) => {
            seats[loser.index()].dismiss();
            record.result = Some(Outcome::Win(!loser));
            (termination, Some(format!("{} {reason}", seats[loser.index()].entrant.name)))
        }
    };
    record.tags.push(("PlyCount".to_owned(), record.moves.len().to_string()));
    record.tags.push(("Termination".to_owned(), termination.to_owned()));
    record.tags.extend(reason.map(|reason| ("Reason".to_owned(), reason)));
    // They are never told that a game is over, and some spin while they wait.
    seats.into_iter().filter(|seat| !seat.entrant.dialect.has_handshake()).for_each(Seat::dismiss);
    Ok(record)
}

fn tags(seats: &[&mut Seat; 2]) -> Vec<(String, String)> {
    let [x, o] = seats.each_ref().map(|seat| &seat.entrant);
    let mut tags = vec![
        ("Event", EVENT.to_owned()),
        ("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()),
        ("White", x.name.clone()),
        ("Black", o.name.clone()),
        ("Variant", "Ultimate Tic-Tac-Toe".to_owned()),
        ("Rules", x.rules.to_string()),
        (FORMAT_TAG, FORMAT_VERSION.to_owned()),
    ];
    if x.limits == o.limits {
        tags.push(("TimeControl", x.limits.to_string()));
    } else {
        tags.extend([
            ("WhiteTimeControl", x.limits.to_string()),
            ("BlackTimeControl", o.limits.to_string()),
        ]);
    }
    tags.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn play_moves(seats: &mut [&mut Seat; 2], record: &mut Record) -> Result<(), Forfeit> {
    let mut position = record.end();
    let mut clocks = seats
        .each_ref()
        .map(|seat| seat.entrant.limits.clock.map(|clock| (clock.base, clock.increment)));
    while !position.is_over() {
        let side = position.side_to_move();
        let seat = &mut *seats[side.index()];
        let time_left = clocks[side.index()].map(|(left, _)| left);
        let time_limit = time_left.into_iter().chain(seat.entrant.limits.move_time).min();
        let turn = Turn {
            record,
            position: &position,
            clocks,
            allowed: time_limit.unwrap_or(seat.entrant.patience),
        };
        let free_time = seat.launch_allowance();
        let answer = seat.ask(&turn).map_err(|fault| match fault {
            Fault::Stall if time_limit.is_some() => Forfeit {
                loser: side,
                termination: "time forfeit",
                reason: "ran out of time".to_owned(),
            },
            fault => Forfeit::new(side, fault),
        })?;
        record.moves.push(apply(&mut position, &answer).map_err(|reason| Forfeit {
            loser: side,
            termination: "illegal move",
            reason,
        })?);
        if let Some(((left, increment), control)) =
            clocks[side.index()].as_mut().zip(seat.entrant.limits.clock)
        {
            *left = left.saturating_sub(answer.time.saturating_sub(free_time)) + *increment;
            if seat.entrant.dialect.caps_clock() {
                *left = control.base.min(*left);
            }
        }
    }
    Ok(())
}

fn apply(position: &mut Position, answer: &Answer) -> Result<RecordedMove, String> {
    let square = *answer
        .square
        .as_ref()
        .map_err(|line| format!("answered {}, which is not a move", quote(line)))?;
    position.play(square).map_err(|cause| format!("played {square}, but {cause}"))?;
    Ok(RecordedMove { comment: comment(answer), ..square.into() })
}

/// `score/depth time`, as chess tools write it.
fn comment(answer: &Answer) -> String {
    let search = answer.info.as_ref().map(|info| match info.score {
        Score::Centipawns(cp) => format!("{:+.2}/{} ", f64::from(cp) / 100.0, info.depth),
        Score::Mate(distance) => format!(
            "{}M{}/{} ",
            if distance > 0 { '+' } else { '-' },
            distance.unsigned_abs(),
            info.depth
        ),
    });
    format!("{}{:.4}s", search.unwrap_or_default(), answer.time.as_secs_f64())
}

/// The time in a move's comment.
pub fn time_taken(played: &RecordedMove) -> Option<Duration> {
    let seconds = played.comment.split_whitespace().next_back()?.strip_suffix('s')?;
    Duration::try_from_secs_f64(seconds.parse().ok()?).ok()
}
