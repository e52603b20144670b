//! Links to uttt.ai, which hold a game as `actions=x40o36x4` or a position as `state=` and digits.

use nom::character::complete::{one_of, usize};
use nom::combinator::all_consuming;
use nom::multi::many0;
use nom::{IResult, Parser};

use super::move_format::{from_index, index};
use super::{ParseError, Record, utttai};
use crate::game::{Player, Position};

const PAGE: &str = "https://uttt.ai/init";

pub(super) fn has_shape(word: &str) -> bool {
    word.contains("://") || word.to_ascii_lowercase().contains("uttt.ai/")
}

pub(super) fn parse(link: &str) -> Result<Record, ParseError> {
    let lower = link.trim_matches(['<', '>']).to_ascii_lowercase();
    let address = lower.split_once("://").map_or(&*lower, |(_, address)| address);
    let query = (address.trim_start_matches("www.").strip_prefix("uttt.ai/"))
        .and_then(|path| path.split(['?', '#']).nth(1))
        .unwrap_or_default();
    // Sites that pass a link on add parameters of their own.
    let ours = (query.split('&').filter_map(|parameter| parameter.split_once('=')))
        .filter(|(name, _)| matches!(*name, "actions" | "state"));
    match ours.collect::<Vec<(&str, &str)>>()[..] {
        [("actions", actions)] => parse_actions(actions),
        [(_, state)] if utttai::has_shape(state) => Ok(utttai::parse(state)?.into()),
        [(_, state)] => Err(ParseError::expected("a state of 93 digits", state)),
        _ => Err(ParseError::expected("a uttt.ai link with either actions= or state=", link)),
    }
}

fn actions(text: &str) -> IResult<&str, Vec<(char, usize)>> {
    all_consuming(many0((one_of("xo"), usize))).parse(text)
}

fn parse_actions(text: &str) -> Result<Record, ParseError> {
    let (_, actions) = actions(text)
        .map_err(|_| ParseError::expected("a list of actions such as x40o36", text))?;
    let mut record = Record::default();
    for (ply, (letter, index)) in actions.into_iter().enumerate() {
        let side = Player::BOTH[ply % 2];
        let square = from_index(index).filter(|_| letter == side.letter()).ok_or_else(|| {
            let wanted = format!("an action from {0}0 to {0}80", side.letter());
            ParseError::expected(&wanted, &format!("{letter}{index}"))
        })?;
        record.play_given(square)?;
    }
    Ok(record)
}

/// The site takes moves only from the empty board, so any other game gets its last position.
pub(crate) fn write(record: &Record) -> String {
    if record.start != Position::start() || record.moves.is_empty() {
        return format!("{PAGE}?state={}", utttai::write(&record.end()));
    }
    let actions = (Player::BOTH.into_iter().cycle().zip(record.squares()))
        .map(|(side, square)| format!("{}{}", side.letter(), index(square)));
    format!("{PAGE}?actions={}", actions.collect::<String>())
}
