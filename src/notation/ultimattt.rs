//! The `ultimattt` notation: side; the nine boards; the cells, board by board.

use super::{ParseError, quote};
use crate::game::{BoardState, Player, Position, Setup, Square, Target};

pub(super) fn has_shape(text: &str) -> bool {
    matches!(text.as_bytes(), [side, b';', ..] if side.is_ascii_alphabetic())
}

pub(crate) fn write(position: &Position) -> String {
    let mut text =
        format!("{};{}", position.side_to_move(), boards(position, position.named_board()));
    for square in Square::all() {
        if square.cell() == 0 {
            text.push(if square.board() == 0 { ';' } else { '/' });
        }
        text.push(
            position.mark_at(square).map_or('.', |player| player.letter().to_ascii_uppercase()),
        );
    }
    text
}

fn boards(position: &Position, forced: Option<usize>) -> String {
    let symbol = |(board, state): (usize, BoardState)| match state {
        BoardState::Won(player) => player.letter().to_ascii_uppercase(),
        BoardState::Drawn => '#',
        BoardState::Open if forced == Some(board) => '@',
        BoardState::Open => '.',
    };
    position.boards().into_iter().enumerate().map(symbol).collect()
}

pub(super) fn parse(text: &str) -> Result<Position, ParseError> {
    let [side, states, cells] = text.split(';').collect::<Vec<&str>>()[..] else {
        return Err(ParseError::expected("an ultimattt string of three parts", text));
    };
    let setup = parse_cells(cells)?;
    let forced = states.chars().take(9).position(|state| state == '@');
    let position = setup.finish(side.parse()?, forced.map_or(Target::Anywhere, Target::Board))?;
    let implied = boards(&position, forced);
    if !implied.eq_ignore_ascii_case(states) {
        let states = quote(states);
        return Err(ParseError::new(format!(
            "the boards are given as {states}, but the cells make them '{implied}'"
        )));
    }
    Ok(position)
}

/// Reads nine boards of nine cells, with a slash between boards.
pub(super) fn parse_cells(cells: &str) -> Result<Setup, ParseError> {
    if cells.split('/').count() != 9 {
        return Err(ParseError::expected("nine boards of cells", cells));
    }
    let mut setup = Setup::default();
    for (board, marks) in cells.split('/').enumerate() {
        if marks.len() != 9 || !marks.chars().all(|mark| "xoXO.".contains(mark)) {
            return Err(ParseError::expected("a board of nine cells, each X, O or '.'", marks));
        }
        for (cell, mark) in marks.chars().enumerate() {
            if let Some(player) = Player::from_letter(mark) {
                setup.mark(Square::at(board, cell), player);
            }
        }
    }
    Ok(setup)
}
