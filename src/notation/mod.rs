//! Moves, positions and games as text.

pub(crate) mod diagram;
mod fen;
pub(crate) mod lines;
mod movetext;
mod names;
pub(crate) mod pgn;
mod record;
pub(crate) mod svg;
pub(crate) mod ultimattt;
pub(crate) mod utttai;

use std::str::FromStr;

pub(crate) use fen::NO_MOVE;
pub use record::{Record, RecordedMove};

use crate::game::{Position, SetupError};

/// Reads a FEN, an `ultimattt` string or an `utttai` string, which differ in shape.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        let text = text.trim();
        if ultimattt::has_shape(text) {
            ultimattt::parse(text)
        } else if utttai::has_shape(text) {
            utttai::parse(text)
        } else {
            fen::parse(text)
        }
    }
}

/// Text that could not be read. The message names the token and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(message: impl Into<String>) -> ParseError {
        ParseError(message.into())
    }

    /// `token` stands where `wanted` should.
    pub(crate) fn expected(wanted: &str, token: &str) -> ParseError {
        if token.is_empty() {
            ParseError(format!("{wanted} is missing"))
        } else {
            ParseError(format!("{} is not {wanted}", quote(token)))
        }
    }
}

impl From<SetupError> for ParseError {
    fn from(error: SetupError) -> ParseError {
        ParseError(error.to_string())
    }
}

/// A user's token, made fit to stand in a one-line message.
pub fn quote(token: &str) -> String {
    const MOST_CHARS: usize = 120;
    let mut quoted = String::from("'");
    for char in token.chars().take(MOST_CHARS) {
        if char.is_control() || (char.is_whitespace() && char != ' ') {
            quoted.extend(char.escape_default());
        } else {
            quoted.push(char);
        }
    }
    let cut = token.chars().nth(MOST_CHARS).is_some();
    quoted + if cut { "...'" } else { "'" }
}
