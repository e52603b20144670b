//! A position drawn in plain text.

use crate::game::{BOARD_NAMES, BoardState, Outcome, Position, Rules, Square};

const FILES: &str = "    a b c   d e f   g h i";
const RULE: &str = "  +-------+-------+-------+";

impl Position {
    /// A diagram in plain text. A `*` is a legal move, and the big board stands to the right.
    ///
    /// ```
    /// let diagram = "e5".parse::<ninefold::Record>()?.end().to_diagram();
    /// assert!(diagram.contains("5 | . . . | * X * | . . . |"));
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn to_diagram(&self) -> String {
        lines(self).join("\n")
    }
}

/// The diagram, the FEN, and whose turn it is or who won.
pub fn captioned(position: &Position, rules: Rules) -> Vec<String> {
    let mut lines = lines(position);
    lines.extend([format!("Fen: {position}"), status(position, rules)]);
    lines
}

pub(crate) fn status(position: &Position, rules: Rules) -> String {
    let side = position.side_to_move();
    match (position.outcome(rules), position.forced_board()) {
        (Some(Outcome::Win(winner)), _) => format!("{winner} has won"),
        (Some(Outcome::Draw), _) => "The game is drawn".to_owned(),
        (None, Some(board)) => format!("{side} to move in the {} board", BOARD_NAMES[board]),
        (None, None) => format!("{side} to move in any open board"),
    }
}

pub(crate) fn lines(position: &Position) -> Vec<String> {
    let states: Vec<char> = board_states(position).chars().collect();
    let mut lines = Vec::new();
    for row in 0..9 {
        if row % 3 == 0 {
            lines.push(RULE.to_owned());
        }
        let mut line = (9 - row).to_string();
        for square in Square::in_row(row) {
            line += if square.column() % 3 == 0 { " | " } else { " " };
            line.push(match position.mark_at(square) {
                Some(player) => player.letter().to_ascii_uppercase(),
                None if position.is_legal(square) => '*',
                None => '.',
            });
        }
        line += " |";
        if let 3..6 = row {
            line += "  ";
            for state in &states[(row - 3) * 3..][..3] {
                line.extend([' ', state.to_ascii_uppercase()]);
            }
        }
        lines.push(line);
    }
    lines.extend([RULE.to_owned(), FILES.to_owned()]);
    lines
}

/// One character a board: its winner, `#` drawn, `*` playable now, or `.` open but not playable.
pub(crate) fn board_states(position: &Position) -> String {
    let symbol = |(board, state): (usize, BoardState)| match state {
        BoardState::Won(player) => player.letter(),
        BoardState::Drawn => '#',
        BoardState::Open if position.playable().contains(board) => '*',
        BoardState::Open => '.',
    };
    position.boards().into_iter().enumerate().map(symbol).collect()
}
