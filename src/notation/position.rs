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

/// Whether `word` is meant as the first word of a position string, and not as a move or a result.
pub(super) fn starts_with(word: &str) -> bool {
    ultimattt::has_shape(word)
        || utttai::has_shape(word)
        || word.replace("1/2-1/2", "").contains('/')
}
