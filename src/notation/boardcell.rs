//! The position string that goes with `boardcell` moves: the cells board by board, the side, and
//! the forced board from 1, or `-` for a free move.

use super::{ParseError, ultimattt};
use crate::game::{Position, Target};

/// No other notation starts with nine groups that spell out their empty cells.
pub(super) fn has_shape(text: &str) -> bool {
    let cells = text.split_whitespace().next().unwrap_or_default();
    cells.contains('.') && cells.contains('/') && cells.chars().all(|char| "xoXO./".contains(char))
}

pub(super) fn parse(text: &str) -> Result<Position, ParseError> {
    let [cells, side, forced] = text.split_whitespace().collect::<Vec<&str>>()[..] else {
        return Err(ParseError::expected("a position of cells, side and forced board", text));
    };
    let target = match forced.parse::<usize>() {
        Ok(board @ 1..=9) => Target::Board(board - 1),
        _ if forced == "-" => Target::Anywhere,
        _ => return Err(ParseError::expected("a forced board (1 to 9, or -)", forced)),
    };
    Ok(ultimattt::parse_cells(cells)?.finish(side.parse()?, target)?)
}
