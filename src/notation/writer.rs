//! The notations by name, and writing a record in any of them.

use std::fmt;
use std::str::FromStr;

use super::{Entry, MoveFormat, ParseError, Record, link, one_line, ultimattt, utttai};
use crate::game::Position;

/// A way of writing a position or a game. Each example is the game `e5 d6 b8`.
///
/// It reads and prints as its name in lower case.
///
/// ```
/// use ninefold::Notation;
///
/// assert_eq!("rowcol".parse(), Ok(Notation::RowCol));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The last position, as a FEN.
    Fen,
    /// The last position, as nelhage/ultimattt writes it.
    Ultimattt,
    /// The last position, as uttt.ai's 93 digits.
    Utttai,
    /// Squares, after the start if that is not the empty board: `e5 d6 b8`.
    Moves,
    /// 9 × board + cell: `[40, 36, 4]`.
    Index,
    /// Row and column from the top left, as on CodinGame: `4 4 3 3 1 1`.
    RowCol,
    /// The board if the move is free, then the cell: `4, 4, 0, 4`.
    OpenSpiel,
    /// Board and cell, from `a`: `ee ea ae`.
    Letters,
    /// Board and cell, from 1: `1. 5-5 5-1 2. 1-5`.
    BoardCell,
    /// A link that opens the game on uttt.ai.
    Link,
    /// The whole game as PGN.
    Pgn,
    /// The whole game as one line of JSON.
    Json,
}

/// Each notation with its name, and its line in the help of `convert`.
pub(crate) const NOTATIONS: [(Notation, &str, &str); 12] = [
    (Notation::Fen, "fen", "The last position, as a FEN"),
    (Notation::Ultimattt, "ultimattt", "The last position, as an ultimattt string"),
    (Notation::Utttai, "utttai", "The last position, as uttt.ai's 93 digits"),
    (Notation::Moves, "moves", "The moves as squares: e5 d6 b8"),
    (Notation::Index, "index", "The moves as [40, 36, 4]"),
    (Notation::RowCol, "rowcol", "The moves as 4 4 3 3 1 1"),
    (Notation::OpenSpiel, "openspiel", "The moves as 4, 4, 0, 4"),
    (Notation::Letters, "letters", "The moves as ee ea ae"),
    (Notation::BoardCell, "boardcell", "The moves as 1. 5-5 5-1 2. 1-5"),
    (Notation::Link, "link", "A link that opens the game on uttt.ai"),
    (Notation::Pgn, "pgn", "The whole game, with its tags and comments"),
    (Notation::Json, "json", "The whole game, with the input's other columns or fields"),
];

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NOTATIONS[*self as usize].1)
    }
}

impl FromStr for Notation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Notation, ParseError> {
        let found = NOTATIONS.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(notation, ..)| notation).ok_or_else(|| {
            let names = NOTATIONS.map(|(_, name, _)| name).join(", ");
            ParseError::expected(&format!("a notation ({names})"), text)
        })
    }
}

impl From<MoveFormat> for Notation {
    fn from(format: MoveFormat) -> Notation {
        match format {
            MoveFormat::Index => Notation::Index,
            MoveFormat::RowCol => Notation::RowCol,
            MoveFormat::OpenSpiel => Notation::OpenSpiel,
            MoveFormat::Letters => Notation::Letters,
            MoveFormat::BoardCell => Notation::BoardCell,
        }
    }
}

impl Notation {
    /// How its moves are written, unless they are squares.
    pub(crate) fn move_format(self) -> Option<MoveFormat> {
        MoveFormat::ALL.into_iter().find(|&format| Notation::from(format) == self)
    }
}

impl Record {
    /// The game, or its last position, in `notation`.
    ///
    /// Other programs' moves need a game from the empty board, and PGN a valid `Rules` tag or none.
    ///
    /// ```
    /// use ninefold::{Notation, Record};
    ///
    /// let record: Record = "e5 d6 b8".parse()?;
    /// assert_eq!(record.write(Notation::Index)?, "[40, 36, 4]");
    /// assert!(Record::from(record.end()).write(Notation::Index).is_err());
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn write(&self, notation: Notation) -> Result<String, ParseError> {
        Ok(match (notation, notation.move_format()) {
            (_, Some(format)) if self.start == Position::start() => format.write(self.squares()),
            (_, Some(format)) => {
                return Err(ParseError::new(format!(
                    "{format} only has moves from the empty board, and these are not known; try the notation 'moves'"
                )));
            }
            (Notation::Fen, _) => self.end().to_string(),
            (Notation::Ultimattt, _) => ultimattt::write(&self.end()),
            (Notation::Utttai, _) => utttai::write(&self.end()),
            (Notation::Link, _) => link::write(self),
            (Notation::Pgn, _) => {
                let finished = Record { result: self.outcome()?, ..self.clone() };
                finished.to_string().trim_end().to_owned() + "\n"
            }
            (Notation::Json, _) => Entry::from(self.clone()).to_json(),
            _ => one_line::write(self),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_prints_as_the_name_that_reads_as_it() {
        for (notation, ..) in NOTATIONS {
            assert_eq!(notation.to_string().parse(), Ok(notation));
        }
    }
}
