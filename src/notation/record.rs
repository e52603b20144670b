//! A game as it is written down.

use std::str::FromStr;

use super::{ParseError, movetext, ultimattt, utttai};
use crate::game::{Outcome, Position, Square};

/// A starting position, the legal moves played from it, and what is said about them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// PGN tags, in order. `FEN`, `SetUp` and `Result` are kept in the fields below instead.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Position,
    /// The moves. Each is legal.
    pub moves: Vec<RecordedMove>,
    /// The result as stated. It may be a forfeit, and so differ from the board's.
    pub result: Option<Outcome>,
}

/// One move of a [`Record`].
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedMove {
    /// The move.
    pub square: Square,
    /// The comment after it, which may be empty.
    pub comment: String,
    /// Its numeric annotation glyph, such as 2 for a mistake.
    pub glyph: Option<u8>,
}

impl From<Square> for RecordedMove {
    fn from(square: Square) -> RecordedMove {
        RecordedMove { square, comment: String::new(), glyph: None }
    }
}

impl Record {
    /// The value of the tag `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Gives the tag `name` a value, in place of any that it had.
    pub fn set_tag(&mut self, name: &str, value: String) {
        self.tags.retain(|(tag, _)| !tag.eq_ignore_ascii_case(name));
        self.tags.push((name.to_owned(), value));
    }

    /// Adds a move, unless it is illegal.
    #[cfg(feature = "unstable")]
    pub fn play(&mut self, square: Square) -> Result<(), ParseError> {
        self.end().play_given(square)?;
        self.moves.push(square.into());
        Ok(())
    }

    /// The moves alone.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.moves.iter().map(|played| played.square)
    }

    /// The position before each move, and then the last one.
    #[cfg(feature = "unstable")]
    pub fn positions(&self) -> Vec<Position> {
        self.start.along(self.squares())
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.squares().fold(self.start, |position, square| position.after(square))
    }
}

/// Reads one line: a move list, or a position in any notation with `moves` and a list after it.
///
/// A `position` command of the protocol is read too, and a `#` after a space starts a comment.
impl FromStr for Record {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Record, ParseError> {
        let mut words =
            line.split_whitespace().take_while(|word| !word.starts_with('#')).peekable();
        let mut skip =
            |keyword: &str| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
        skip("position");
        let says_fen = !skip("startpos") && skip("fen");
        let mut record = Record::default();
        if says_fen || words.peek().is_some_and(|word| is_position(word)) {
            let fields: Vec<&str> =
                words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
            record.start = fields.join(" ").parse()?;
        }
        words.next_if(|word| word.eq_ignore_ascii_case("moves"));
        movetext::read(&words.collect::<Vec<&str>>().join(" "), &mut record)?;
        Ok(record)
    }
}

fn is_position(word: &str) -> bool {
    ultimattt::has_shape(word)
        || utttai::has_shape(word)
        || (word.contains('/') && word != "1/2-1/2")
}

impl Position {
    /// Plays a move that a user gave, with an error that names it.
    pub(crate) fn play_given(&mut self, square: Square) -> Result<(), ParseError> {
        self.play(square)
            .map_err(|cause| ParseError::new(format!("illegal move '{square}': {cause}")))
    }
}
