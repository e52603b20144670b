//! Other programs' ways of writing moves. They look alike, so the user must name one.

use std::fmt;

use super::ParseError;
use crate::game::{Player, Position, Square};

/// A notation for moves other than `a1` to `i9`. Each example is the game `e5 d6 b8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "lower"))]
pub enum MoveFormat {
    /// 9 × board + cell: 40, 36, 4
    Index,
    /// Row and column from the top left, as on CodinGame: 4 4 3 3 1 1
    RowCol,
    /// The board if the move is free, then the cell: 4, 4, 0, 4
    OpenSpiel,
    /// Board and cell, from a: ee ea ae
    Letters,
    /// Board and cell, from 1: 5-5 5-1 1-5
    BoardCell,
}

impl fmt::Display for MoveFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            MoveFormat::Index => "index",
            MoveFormat::RowCol => "rowcol",
            MoveFormat::OpenSpiel => "openspiel",
            MoveFormat::Letters => "letters",
            MoveFormat::BoardCell => "boardcell",
        })
    }
}

impl MoveFormat {
    pub(crate) const ALL: [MoveFormat; 5] = [
        MoveFormat::Index,
        MoveFormat::RowCol,
        MoveFormat::OpenSpiel,
        MoveFormat::Letters,
        MoveFormat::BoardCell,
    ];

    /// Whether a bare number is a move, or half of one.
    pub(super) fn is_numeric(self) -> bool {
        matches!(self, MoveFormat::Index | MoveFormat::RowCol | MoveFormat::OpenSpiel)
    }

    /// Reads one word. `half` holds the first number of a move that takes two, until the second.
    pub(super) fn read(
        self,
        word: &str,
        position: &Position,
        half: &mut Option<usize>,
    ) -> Result<Option<Square>, ParseError> {
        let digit = || word.parse().ok().filter(|&digit: &usize| digit < 9);
        let (square, wanted) = match self {
            MoveFormat::Index => (word.parse().ok().and_then(from_index), "an index from 0 to 80"),
            // CodinGame tells the first player that the last move was `-1 -1`.
            MoveFormat::RowCol if word == "-1" && position.ply() == 0 && half.is_none() => {
                return Ok(None);
            }
            MoveFormat::RowCol | MoveFormat::OpenSpiel => {
                let wanted = "a number from 0 to 8";
                let digit = digit().ok_or_else(|| ParseError::expected(wanted, word))?;
                let forced = position.forced_board().filter(|_| self == MoveFormat::OpenSpiel);
                match half.take().or(forced) {
                    Some(row) if self == MoveFormat::RowCol => {
                        (Square::from_row_column(row, digit), wanted)
                    }
                    Some(board) => (Square::new(board, digit), wanted),
                    None => {
                        *half = Some(digit);
                        return Ok(None);
                    }
                }
            }
            MoveFormat::Letters => (from_pair(word, b'a', b""), "a move from aa to ii"),
            MoveFormat::BoardCell => (from_pair(word, b'1', b"-"), "a move from 1-1 to 9-9"),
        };
        square.map(Some).ok_or_else(|| ParseError::expected(wanted, word))
    }

    /// A game from the empty board, as the programs that use this notation write it.
    pub(crate) fn write(self, moves: impl Iterator<Item = Square>) -> String {
        let mut position = Position::start();
        let words = moves.map(|square| {
            let word = self.write_move(square, &position);
            position = position.after(square);
            word
        });
        let words: Vec<String> = words.collect();
        match self {
            MoveFormat::Index => format!("[{}]", words.join(", ")),
            // An empty line would be no record at all.
            _ if words.is_empty() => "startpos".to_owned(),
            MoveFormat::OpenSpiel => words.join(", "),
            _ => words.join(" "),
        }
    }

    fn write_move(self, square: Square, position: &Position) -> String {
        let (board, cell) = (square.board(), square.cell());
        match self {
            MoveFormat::Index => index(square).to_string(),
            MoveFormat::RowCol => format!("{} {}", square.row(), square.column()),
            MoveFormat::OpenSpiel if position.forced_board().is_some() => cell.to_string(),
            MoveFormat::OpenSpiel => format!("{board}, {cell}"),
            MoveFormat::Letters => {
                [board, cell].map(|place| char::from(b'a' + place as u8)).into_iter().collect()
            }
            MoveFormat::BoardCell if position.side_to_move() == Player::X => {
                format!("{}. {}-{}", position.ply() / 2 + 1, board + 1, cell + 1)
            }
            MoveFormat::BoardCell => format!("{}-{}", board + 1, cell + 1),
        }
    }
}

pub(super) fn index(square: Square) -> usize {
    9 * square.board() + square.cell()
}

pub(super) fn from_index(index: usize) -> Option<Square> {
    Square::new(index / 9, index % 9)
}

/// Reads a board, `joint` and a cell, where `first` stands for 0.
fn from_pair(word: &str, first: u8, joint: &[u8]) -> Option<Square> {
    let place = |symbol: &u8| usize::from(symbol.to_ascii_lowercase().wrapping_sub(first));
    match word.as_bytes() {
        [board, between @ .., cell] if between == joint => Square::new(place(board), place(cell)),
        _ => None,
    }
}
