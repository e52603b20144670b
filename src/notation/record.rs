//! A game as it is written down.

use super::ParseError;
use crate::game::{IllegalMove, Outcome, Player, Position, Rules, Square};

/// The tags that name X and O.
pub(super) const NAME_TAGS: [&str; 2] = ["White", "Black"];
/// The numeric annotation glyph that is shown as `!`.
pub(crate) const ONLY_MOVE_GLYPH: u8 = 1;

/// A starting position, the legal moves played from it, and what is said about them.
///
/// It reads from one line and prints as PGN. [`Records`](crate::Records) reads whole files, and
/// [`Record::write`] gives the other notations.
///
/// ```
/// use ninefold::{Outcome, Player, Record};
///
/// let mut record: Record = "e5 d6".parse()?;
/// record.play("b8".parse()?)?;
/// record.set_comment(2, "O resigns");
/// record.set_tag("White", "first");
/// record.result = Some(Outcome::Win(Player::X));
///
/// assert_eq!(record.name_of(Player::X), Some("first"));
/// assert!(record.to_string().contains("1. e5 d6 2. b8 {O resigns} 1-0"));
/// assert_eq!(record.undo(), Some("b8".parse()?));
/// assert_eq!(record.end().ply(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// PGN tags, in order. A name is letters, digits and `_`, and PGN leaves out any other.
    ///
    /// `FEN`, `SetUp` and `Result` follow from the start and the result instead.
    pub tags: Vec<(String, String)>,
    pub(crate) start: Position,
    /// Each is legal.
    pub(crate) moves: Vec<RecordedMove>,
    /// The result as stated. It may be a forfeit, and so differ from the board's.
    pub result: Option<Outcome>,
}

/// One move of a [`Record`].
///
/// ```
/// let record: ninefold::Record = "e5 {the centre} d6".parse()?;
/// let first = &record.moves()[0];
/// assert_eq!((first.square, first.comment.as_str()), ("e5".parse()?, "the centre"));
/// # Ok::<(), ninefold::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordedMove {
    /// The move.
    pub square: Square,
    /// The comment after it, which may be empty.
    pub comment: String,
    /// Its numeric annotation glyph, such as 2 for a mistake.
    pub(crate) glyph: Option<u8>,
    /// Any glyphs after the first.
    pub(crate) more_glyphs: Vec<u8>,
    /// The comment before it. Only the first move of a game is read with one.
    pub(crate) preface: String,
    /// Its alternatives, as they were written, each with its parentheses. They are not checked.
    pub(crate) variations: Vec<String>,
}

impl RecordedMove {
    pub(crate) fn new(square: Square) -> RecordedMove {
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
    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The moves, with their comments.
    pub fn moves(&self) -> &[RecordedMove] {
        &self.moves
    }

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
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.tags.retain(|(tag, _)| !tag.eq_ignore_ascii_case(name));
        self.tags.push((name.to_owned(), value.into()));
    }

    /// Adds a move, unless it is illegal.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.end().play(square)?;
        self.moves.push(RecordedMove::new(square));
        Ok(())
    }

    /// Adds a move that a user gave, with an error that names it.
    pub(crate) fn play_given(&mut self, square: Square) -> Result<(), ParseError> {
        self.play(square).map_err(|cause| illegal(square, cause))
    }

    /// Takes back the last move, and with it any stated result.
    pub fn undo(&mut self) -> Option<Square> {
        let last = self.moves.pop()?;
        self.result = None;
        Some(last.square)
    }

    /// Replaces the comment after a move.
    ///
    /// # Panics
    ///
    /// If there is no move with this `index`, which counts from 0.
    pub fn set_comment(&mut self, index: usize, comment: impl Into<String>) {
        self.moves[index].comment = comment.into();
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
        self.play(square).map_err(|cause| illegal(square, cause))
    }
}

fn illegal(square: Square, cause: IllegalMove) -> ParseError {
    ParseError::new(format!("illegal move '{square}': {cause}"))
}
