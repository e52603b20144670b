//! Telling the position strings apart.

use std::str::FromStr;

use super::{ParseError, fen, ultimattt, utttai};
use crate::game::Position;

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

/// Whether `text` is meant to start with a position string, and not with a move or a result.
pub(super) fn starts(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    ultimattt::has_shape(word)
        || utttai::has_shape(word)
        || word.replace("1/2-1/2", "").contains('/')
}
