//! FEN: rows from the top, side to move, move number, last move.

use std::fmt::{self, Write};

use super::{ParseError, quote};
use crate::game::{Player, Position, Setup, Square, Target};

/// Stands for "no move".
pub(crate) const NO_MOVE: &str = "0000";

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..9 {
            let marks: Vec<Option<Player>> =
                Square::in_row(row).map(|square| self.mark_at(square)).collect();
            for run in marks.chunk_by(|left, right| left.is_none() && right.is_none()) {
                match run[0] {
                    Some(player) => f.write_char(player.letter())?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(if row < 8 { '/' } else { ' ' })?;
        }
        write!(f, "{} {} ", self.side_to_move().letter(), self.ply() / 2 + 1)?;
        match self.last_move() {
            Some(last) => last.fmt(f),
            None => f.write_str(NO_MOVE),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(super) fn parse(text: &str) -> Result<Position, ParseError> {
    let mut fields = text.split_whitespace();
    let mut next_field = || fields.next().unwrap_or_default();
    let setup = parse_rows(next_field())?;
    let side = next_field().parse()?;
    // Programs disagree on where the move number starts, and the marks imply it anyway.
    let number = next_field();
    if number.parse::<u32>().is_err() {
        return Err(ParseError::expected("a move number", number));
    }
    let target = match next_field() {
        NO_MOVE => Target::Anywhere,
        last => Target::AfterMove(
            last.parse()
                .map_err(|_| ParseError::expected("a last move (a1 to i9, or 0000)", last))?,
        ),
    };
    match next_field() {
        "" => Ok(setup.finish(side, target)?),
        extra => Err(ParseError::new(format!("unexpected {} after the FEN", quote(extra)))),
    }
}

fn parse_rows(text: &str) -> Result<Setup, ParseError> {
    if text.is_empty() {
        return Err(ParseError::expected("a FEN", text));
    }
    let rows = text.split('/').count();
    if rows != 9 {
        return Err(ParseError::new(format!("a FEN has 9 rows, but {} has {rows}", quote(text))));
    }
    let mut setup = Setup::default();
    for (row, cells) in text.split('/').enumerate() {
        let fault = |cause: String| ParseError::new(format!("the row {} {cause}", quote(cells)));
        let mut column = 0;
        for symbol in cells.chars() {
            if let Some(player) = Player::from_letter(symbol) {
                if let Some(square) = Square::from_row_column(row, column) {
                    setup.mark(square, player);
                }
                column += 1;
            } else if let Some(gap @ 1..) = symbol.to_digit(10) {
                column += gap as usize;
            } else {
                let symbol = quote(&symbol.to_string());
                return Err(fault(format!("has {symbol}, which is not x, o or 1 to 9")));
            }
        }
        if column != 9 {
            return Err(fault(format!("has {column} squares, not 9")));
        }
    }
    Ok(setup)
}
