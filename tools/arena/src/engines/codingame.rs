//! CodinGame bots.

use ninefold::Square;

use super::turn::Turn;

pub fn prompt(turn: &Turn<'_>) -> String {
    let pair = |square: Square| format!("{} {}", square.row(), square.column());
    let last = turn.position.last_move().map_or("-1 -1".to_owned(), pair);
    let offered: Vec<String> = turn.offered.iter().copied().map(pair).collect();
    format!("{last}\n{}\n{}", offered.len(), offered.join("\n"))
}

/// Words after the move are a message for the spectators.
pub fn parse_answer(line: &str) -> Option<Square> {
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    Square::from_row_column(numbers.next()??, numbers.next()??)
}
