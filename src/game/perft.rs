//! Counting the leaves of the game tree, to check and time the rules.

use super::{Position, Square};

/// The number of move sequences of length `depth`, or `None` once `give_up` says so.
pub(crate) fn perft(position: &Position, depth: u32, give_up: &impl Fn() -> bool) -> Option<u64> {
    if depth <= 4 {
        return Some(count(position, depth));
    }
    if give_up() {
        return None;
    }
    position.legal_moves().map(|square| perft(&position.after(square), depth - 1, give_up)).sum()
}

fn count(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.move_count() as u64,
        2 => count_two_plies(position) as u64,
        _ => position.legal_moves().map(|square| count(&position.after(square), depth - 1)).sum(),
    }
}

/// Only a move that closes its board needs to be made for its replies to be counted.
fn count_two_plies(position: &Position) -> usize {
    let open = position.open();
    let mut total = 0;
    for board in position.playable() {
        let empty = position.empty_cells(board);
        let closing = if empty.len() == 1 { empty } else { position.winning_cells(board) };
        for cell in closing {
            total += position.after(Square::at(board, cell)).move_count();
        }
        let plain = empty & !closing;
        for cell in plain & open {
            total += position.empty_cells(cell).len();
        }
        total -= usize::from(plain.contains(board));
        let freeing = plain & !open;
        if !freeing.is_empty() {
            total += freeing.len() * (position.most_plies_left() - 1);
        }
    }
    total
}
