//! The names of squares, players and rule sets.

use std::fmt;
use std::str::FromStr;

use super::ParseError;
use crate::game::{Player, Rules, Square};

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), 9 - self.row())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Square, ParseError> {
        let square = match *text.as_bytes() {
            [file, rank] => Square::from_row_column(
                usize::from(b'9'.wrapping_sub(rank)),
                usize::from(file.to_ascii_lowercase().wrapping_sub(b'a')),
            ),
            _ => None,
        };
        square.ok_or_else(|| ParseError::expected("a square from a1 to i9", text))
    }
}

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Player, ParseError> {
        let player = text.parse().ok().and_then(Player::from_letter);
        player.ok_or_else(|| ParseError::expected("a side (x or o)", text))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rules::Standard => "standard",
            Rules::CodinGame => "codingame",
        })
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rules, ParseError> {
        Rules::ALL
            .iter()
            .copied()
            .find(|rules| rules.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| ParseError::expected("a rule set (standard or codingame)", text))
    }
}
