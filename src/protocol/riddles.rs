//! The dialect of Riddles.io and TheAIGames: settings, the whole field each turn, and a time bank.

use std::io::{self, Write};
use std::time::Duration;

use web_time::Instant;

use super::clock::spendable;
use super::streams::{Input, Output};
use crate::engine::Options;
use crate::game::{Player, Position, Setup, Square, Target};
use crate::notation::{ParseError, quote};
use crate::search::{Clock, Limits, Searcher};

const PLAYABLE: &str = "-1";

#[derive(Default)]
struct Match {
    time_per_move: Duration,
    own_id: Option<String>,
    /// Riddles.io numbers the players 0 and 1. TheAIGames has 1 and 2, and 0 for an empty cell.
    counts_from_zero: bool,
    field: Vec<String>,
    macroboard: Vec<String>,
}

pub(super) fn serve(
    searcher: &mut Searcher,
    options: &Options,
    input: impl Iterator<Item = Input>,
    mut output: Output<impl Write>,
) -> io::Result<()> {
    let mut state = Match::default();
    for next in input {
        let received = next.received;
        let Some(line) = next.into_text().map(|line| line.to_ascii_lowercase()) else { continue };
        match line.split_whitespace().collect::<Vec<&str>>()[..] {
            ["action", "move", ref bank @ ..] => {
                let clock = state.clock(&bank.concat(), received, options.move_overhead);
                output.line(match state.choose(searcher, clock) {
                    Some(square) => format!("place_move {} {}", square.column(), square.row()),
                    None => "no_moves".to_owned(),
                });
                output.flush()?;
            }
            ref words => state.update(words).unwrap_or_else(|cause| log::error!("{cause}")),
        }
    }
    Ok(())
}

/// A referee may count in fractions of a millisecond.
fn parse_millis(text: &str) -> Result<Duration, ParseError> {
    let millis = text.parse().ok().filter(|millis: &f64| millis.is_finite());
    let millis = millis.ok_or_else(|| ParseError::expected("a time in milliseconds", text))?;
    Ok(Duration::from_millis(millis as u64))
}

impl Match {
    fn update(&mut self, words: &[&str]) -> Result<(), ParseError> {
        let values = |parts: &[&str]| parts.concat().split(',').map(str::to_owned).collect();
        match *words {
            ["settings", "time_per_move", millis] => self.time_per_move = parse_millis(millis)?,
            ["settings", "your_botid", id] => {
                self.counts_from_zero |= id == "0";
                self.own_id = Some(id.to_owned());
            }
            ["update", "game", "field", ref parts @ ..] => {
                self.field = values(parts);
                self.counts_from_zero |= self.field.iter().any(|value| value == ".");
            }
            ["update", "game", "macroboard", ref parts @ ..] => self.macroboard = values(parts),
            ["settings", _, _, ..] | ["update", _, _, _, ..] => {}
            _ => return Err(ParseError::new(format!("unknown line {}", quote(&words.join(" "))))),
        }
        Ok(())
    }

    /// A bank that cannot be read means moving at once.
    fn clock(&self, bank: &str, received: Instant, overhead: Duration) -> Clock {
        let bank =
            parse_millis(bank).inspect_err(|cause| log::error!("{cause}")).unwrap_or_default();
        Clock::new(spendable(bank.saturating_sub(received.elapsed()), overhead), self.time_per_move)
    }

    fn choose(&mut self, searcher: &mut Searcher, clock: Clock) -> Option<Square> {
        let position = self.position().inspect_err(|cause| log::error!("cannot move: {cause}"));
        // A field serves for one turn, so that a lost update never gets an answer to the old one.
        self.field.clear();
        self.macroboard.clear();
        searcher
            .search(&position.ok()?, &Limits { clock: Some(clock), ..Limits::default() })
            .best_move()
    }

    fn position(&self) -> Result<Position, ParseError> {
        for (name, values, wanted) in
            [("field", &self.field, 81), ("macroboard", &self.macroboard, 9)]
        {
            if values.len() != wanted {
                return Err(ParseError::new(format!(
                    "the {name} has {} values, not {wanted}",
                    values.len()
                )));
            }
        }
        let (empty, mut ids) =
            if self.counts_from_zero { (".", ["0", "1"]) } else { ("0", ["1", "2"]) };
        let marks = self.field.iter().filter(|value| *value != empty).count();
        let side = Player::BOTH[marks % 2];
        // Either player may have been made to start, and it is our turn.
        if self.own_id.as_deref() == Some(ids[(!side).index()]) {
            ids.reverse();
        }
        let mut setup = Setup::default();
        for (square, value) in (0..9).flat_map(Square::in_row).zip(&self.field) {
            match ids.iter().position(|id| id == value) {
                Some(index) => setup.mark(square, Player::BOTH[index]),
                None if value == empty => {}
                None => return Err(ParseError::expected("a value of the field", value)),
            }
        }
        let playable: Vec<usize> =
            (0..9).filter(|&board| self.macroboard[board] == PLAYABLE).collect();
        let target =
            if let [board] = playable[..] { Target::Board(board) } else { Target::Anywhere };
        Ok(setup.finish(side, target)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_may_have_a_fraction() {
        let millis = ["9000.5", "9000", "-3", "nan"]
            .map(|text| parse_millis(text).ok().map(|it| it.as_millis()));
        assert_eq!(millis, [Some(9_000), Some(9_000), Some(0), None]);
    }
}
