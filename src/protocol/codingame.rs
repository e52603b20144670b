//! CodinGame's dialect: each turn is the opponent's move, a count, and that many legal moves.

use std::io::{self, Write};
use std::time::Duration;

use nom::character::complete::{i32, space1};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use web_time::Instant;

use super::streams::{Input, Output};
use crate::engine::Options;
use crate::game::{Position, Square};
use crate::notation::{ParseError, quote};
use crate::search::{Limits, Searcher};

/// The referee allows 1000 ms, but its clock may include our launch.
const FIRST_TURN: Duration = Duration::from_millis(600);
/// The referee allows 100 ms, and is late in reading our answer at times.
const LATER_TURNS: Duration = Duration::from_millis(90);
/// Stands for the opponent's move when we open the game.
const NO_MOVE: (i32, i32) = (-1, -1);

pub(super) fn parse_pair(line: &str) -> Option<(i32, i32)> {
    let parsed: IResult<&str, (i32, i32)> =
        all_consuming(separated_pair(i32, space1, i32)).parse(line);
    parsed.ok().map(|(_, pair)| pair)
}

fn parse_square(line: &str) -> Result<Square, ParseError> {
    parse_pair(line)
        .and_then(|(row, column)| {
            Square::from_row_column(row.try_into().ok()?, column.try_into().ok()?)
        })
        .ok_or_else(|| ParseError::expected("a row and a column from 0 to 8", line))
}

struct Turn {
    opponent_move: String,
    listed: Vec<Square>,
    started: Instant,
}

/// A turn is known by its count, the only line with one number, so a stray line costs nothing.
fn read_turn(input: &mut impl Iterator<Item = Input>) -> Option<Turn> {
    let mut first: Option<(String, Instant)> = None;
    loop {
        let next = input.next()?;
        let received = next.received;
        let line = next.into_text().unwrap_or_default();
        match (line.parse::<usize>(), first.take()) {
            (Ok(count @ 0..=81), Some((opponent_move, started))) => {
                let lines: Vec<Input> = input.take(count).collect();
                let squares =
                    lines.into_iter().filter_map(Input::into_text).map(|line| parse_square(&line));
                let listed = squares
                    .filter_map(|square| square.inspect_err(|bad| log::error!("{bad}")).ok());
                return Some(Turn { opponent_move, listed: listed.collect(), started });
            }
            (_, earlier) if earlier.is_none() || parse_pair(&line).is_some() => {
                if let Some((skipped, _)) = earlier {
                    log::error!("skipped {}: no count of moves follows it", quote(&skipped));
                }
                if parse_pair(&line).is_none() {
                    log::error!("{}", ParseError::expected("a row and a column", &line));
                }
                first = Some((line, received));
            }
            (_, earlier) => {
                log::error!("{}", ParseError::expected("a count of moves from 0 to 81", &line));
                first = earlier;
            }
        }
    }
}

pub(super) fn serve(
    searcher: &mut Searcher,
    options: &Options,
    mut input: impl Iterator<Item = Input>,
    mut output: Output<impl Write>,
) -> io::Result<()> {
    let mut game = Some(Position::start());
    while let Some(turn) = read_turn(&mut input) {
        game = follow(game, &turn.opponent_move);
        let thought = game.as_ref().and_then(|position| {
            let allowed = if position.ply() < 2 { FIRST_TURN } else { LATER_TURNS };
            let time = allowed.saturating_sub(options.move_overhead + turn.started.elapsed());
            let limits = Limits { search_moves: turn.listed.clone(), ..Limits::move_time(time) };
            searcher.search(position, &limits).best_move()
        });
        // Once we have lost track of the game, a move from the referee's list is still legal.
        let accepted =
            thought.filter(|square| turn.listed.is_empty() || turn.listed.contains(square));
        let Some(square) = accepted.or(turn.listed.first().copied()) else {
            log::error!("no move can be played after {}", quote(&turn.opponent_move));
            continue;
        };
        output.line(format_args!("{} {}", square.row(), square.column()));
        output.flush()?;
        game = game.and_then(|position| play(position, Ok(square)));
    }
    Ok(())
}

fn follow(game: Option<Position>, opponent_move: &str) -> Option<Position> {
    if parse_pair(opponent_move) == Some(NO_MOVE) {
        return Some(Position::start());
    }
    play(game?, parse_square(opponent_move))
}

fn play(mut position: Position, square: Result<Square, ParseError>) -> Option<Position> {
    let played = square.and_then(|square| position.play_given(square));
    played
        .inspect_err(|cause| log::error!("lost track of the game: {cause}"))
        .ok()
        .map(|()| position)
}
