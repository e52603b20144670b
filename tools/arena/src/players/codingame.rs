//! CodinGame bots.

use ninefold::Square;

use super::{Turn, square_at};

pub fn prompt(turn: &Turn<'_>) -> String {
    let pair = |square: Square| format!("{} {}", square.row(), square.column());
    let last = turn.position.last_move().map_or("-1 -1".to_owned(), pair);
    let legal: Vec<String> = turn.position.legal_moves().map(pair).collect();
    format!("{last}\n{}\n{}", legal.len(), legal.join("\n"))
}

/// Words after the move are a message for the spectators.
pub fn parse_answer(line: &str) -> Option<Square> {
    let mut words = line.split_whitespace();
    square_at(words.next()?, words.next()?)
}
