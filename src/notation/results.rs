//! How a game's result is written.

use crate::game::{Outcome, Player};

/// PGN's termination markers. The first spelling of each is the one that is written.
const MARKERS: [(&str, Option<Outcome>); 5] = [
    ("1-0", Some(Outcome::Win(Player::X))),
    ("0-1", Some(Outcome::Win(Player::O))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("½-½", Some(Outcome::Draw)),
    ("*", None),
];

pub(super) fn marker(result: Option<Outcome>) -> &'static str {
    MARKERS.iter().find(|(_, meaning)| *meaning == result).map_or("*", |(marker, _)| marker)
}

/// What `text` says of the result, if it is a marker.
pub(super) fn parse_marker(text: &str) -> Option<Option<Outcome>> {
    MARKERS.iter().find(|(marker, _)| *marker == text).map(|&(_, meaning)| meaning)
}

pub(super) fn ends_with_marker(text: &str) -> bool {
    MARKERS.iter().any(|(marker, _)| text.ends_with(marker))
}

/// UGI's word for a result, which JSON uses too.
pub(crate) fn name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Player::X) => "p1win",
        Outcome::Win(Player::O) => "p2win",
        Outcome::Draw => "draw",
    }
}

/// Reads a name or a marker.
pub(super) fn parse(text: &str) -> Option<Outcome> {
    let mut outcomes = MARKERS.iter().filter_map(|&(_, meaning)| meaning);
    outcomes
        .find(|&outcome| name(outcome).eq_ignore_ascii_case(text))
        .or_else(|| parse_marker(text)?)
}
