//! What happens in a line of play, as far as the rules alone can tell it.

use crate::game::{Grid, Outcome, Player, Position, Rules, Square};

/// A line, with the position before each move and after the last. Moves are counted from 0.
pub(super) struct Story {
    pub moves: Vec<Square>,
    positions: Vec<Position>,
    pub rules: Rules,
}

impl Story {
    pub fn new(start: &Position, moves: Vec<Square>, rules: Rules) -> Story {
        Story { positions: start.along(moves.iter().copied()), moves, rules }
    }

    pub fn before(&self, index: usize) -> &Position {
        &self.positions[index]
    }

    pub fn after(&self, index: usize) -> &Position {
        &self.positions[index + 1]
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.end().outcome(self.rules)
    }

    pub fn turns_of(&self, player: Player) -> impl Iterator<Item = usize> + '_ {
        (0..self.moves.len()).filter(move |&index| self.before(index).side_to_move() == player)
    }

    /// Each move with which `player` wins a board, and that board.
    pub fn boards_taken(&self, player: Player) -> impl Iterator<Item = (usize, usize)> + '_ {
        let played = self.turns_of(player).map(|index| (index, self.moves[index].board()));
        played.filter(move |&(index, board)| self.after(index).won(player).contains(board))
    }

    /// Each move that gives `player` two marks of an open line in a board, and that board.
    pub fn board_threats(&self, player: Player) -> impl Iterator<Item = (usize, usize)> + '_ {
        let played = self.turns_of(player).map(|index| (index, self.moves[index].board()));
        played.filter(move |&(index, board)| {
            (self.after(index).threatened(player) & !self.before(index).threatened(player))
                .contains(board)
        })
    }

    /// The line of boards, as an index into `Grid::LINES`, that the move leaves one board short.
    pub fn line_threatened(&self, index: usize) -> Option<usize> {
        let (player, after) = (self.before(index).side_to_move(), self.after(index));
        Grid::LINES.iter().position(|&line| {
            let missing = line & !after.won(player);
            line.contains(self.moves[index].board())
                && missing.len() == 1
                && missing & after.winnable(player) == missing
        })
    }

    /// The line of boards that `player` has at the end.
    pub fn line_completed(&self, player: Player) -> Option<usize> {
        Grid::LINES.iter().position(|&line| line & self.end().won(player) == line)
    }

    /// The move after which `player` can no longer win, even with the opponent's help.
    pub fn last_chance(&self, player: Player) -> Option<usize> {
        let can_win = |at: &Position| at.best_case(player, self.rules) == Outcome::Win(player);
        (0..self.moves.len())
            .find(|&index| can_win(self.before(index)) && !can_win(self.after(index)))
    }

    pub fn gives_free_move(&self, index: usize) -> bool {
        is_free(self.after(index))
    }

    /// Whether every legal move there gives a free move, or a board that can be won at once.
    pub fn has_no_safe_move(&self, index: usize) -> bool {
        let position = self.before(index);
        position.legal_moves().map(|square| position.after(square)).all(|next| {
            is_free(&next) || !(next.playable() & next.threatened(next.side_to_move())).is_empty()
        })
    }
}

/// With one board left, a free move is no gain.
fn is_free(position: &Position) -> bool {
    position.playable().len() > 1
}
