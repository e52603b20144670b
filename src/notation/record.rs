//! A game as it is written down.

use super::ParseError;
use crate::game::{Outcome, Player, Position, Rules, Square};

/// The tags that name X and O.
pub(super) const NAME_TAGS: [&str; 2] = ["White", "Black"];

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
    /// Any glyphs after the first.
    pub more_glyphs: Vec<u8>,
    /// The comment before it. Only the first move of a game is read with one.
    pub preface: String,
    /// Its alternatives, as they were written, each with its parentheses. They are not checked.
    pub variations: Vec<String>,
}

impl From<Square> for RecordedMove {
    fn from(square: Square) -> RecordedMove {
        RecordedMove {
            square,
            comment: String::new(),
            glyph: None,
            more_glyphs: Vec::new(),
            preface: String::new(),
            variations: Vec::new(),
        }
    }
}

impl From<Position> for Record {
    fn from(start: Position) -> Record {
        Record { start, ..Record::default() }
    }
}

impl Record {
    /// The value of the tag `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The rule set that the `Rules` tag names, or else the default one.
    pub fn rules(&self) -> Result<Rules, ParseError> {
        self.tag("Rules").map_or(Ok(Rules::default()), str::parse)
    }

    /// The result as stated, or else the board's.
    pub fn outcome(&self) -> Result<Option<Outcome>, ParseError> {
        Ok(self.result.or(self.end().outcome(self.rules()?)))
    }

    /// Who played `side`, if that is known.
    pub fn name_of(&self, side: Player) -> Option<&str> {
        self.tag(NAME_TAGS[side.index()]).filter(|name| !matches!(name.trim(), "" | "?"))
    }

    /// Gives the tag `name` a value, in place of any that it had.
    pub fn set_tag(&mut self, name: &str, value: String) {
        self.tags.retain(|(tag, _)| !tag.eq_ignore_ascii_case(name));
        self.tags.push((name.to_owned(), value));
    }

    /// Adds a move, unless it is illegal.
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
    pub fn positions(&self) -> Vec<Position> {
        self.start.along(self.squares())
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.squares().fold(self.start, |position, square| position.after(square))
    }
}

impl Position {
    /// Plays a move that a user gave, with an error that names it.
    pub(crate) fn play_given(&mut self, square: Square) -> Result<(), ParseError> {
        self.play(square)
            .map_err(|cause| ParseError::new(format!("illegal move '{square}': {cause}")))
    }
}
