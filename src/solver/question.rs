//! The question that a proof answers, and what the rules alone say of it.

use crate::game::{Grid, Outcome, Player, Position, Rules, Square};

/// Does `attacker` win? The other player is the defender, and gets their way with a draw too.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The player who needs a win.
    pub attacker: Player,
    /// The rules in force.
    pub rules: Rules,
}

impl Question {
    /// Whether the side to move gets its way, if that is plain without making a move.
    #[inline(always)]
    pub fn verdict(self, position: &Position) -> Option<bool> {
        let (win, attacks) =
            (Outcome::Win(self.attacker), position.side_to_move() == self.attacker);
        if let Some(outcome) = position.settled_outcome(self.rules) {
            return Some((outcome == win) == attacks);
        }
        let saving = || position.saving_boards(!self.attacker, self.rules) & position.playable();
        if position.best_case(self.attacker, self.rules) != win || !(attacks || saving().is_empty())
        {
            return Some(!attacks);
        }
        let fatal = self.fatal_boards(position);
        let is_hopeless = |board: usize| hopeful_cells(position, board, fatal).is_empty();
        position.playable().into_iter().all(is_hopeless).then_some(false)
    }

    /// The legal moves, less those that let the opponent get their way at once.
    #[inline(always)]
    pub fn moves(self, position: &Position) -> impl Iterator<Item = Square> {
        let fatal = if position.wins_at_once() { Grid::EMPTY } else { self.fatal_boards(position) };
        position.playable().into_iter().flat_map(move |board| {
            hopeful_cells(position, board, fatal)
                .into_iter()
                .map(move |cell| Square::at(board, cell))
        })
    }

    /// How many `moves` there are, in a position with no verdict.
    #[inline(always)]
    pub(super) fn move_count(self, position: &Position) -> usize {
        let fatal = self.fatal_boards(position);
        position
            .playable()
            .into_iter()
            .map(|board| hopeful_cells(position, board, fatal).len())
            .sum()
    }

    /// The two questions about a position have different answers, so they must not share a key.
    #[inline(always)]
    pub(super) fn key(self, position: &Position) -> u64 {
        if self.attacker == Player::X { position.key() } else { !position.key() }
    }

    /// The boards in which one mark would give the opponent their way.
    #[inline(always)]
    fn fatal_boards(self, position: &Position) -> Grid {
        let opponent = !position.side_to_move();
        let deciding = position.deciding_boards(opponent);
        if opponent == self.attacker {
            deciding
        } else {
            deciding | position.saving_boards(opponent, self.rules)
        }
    }
}

#[inline(always)]
fn hopeful_cells(position: &Position, board: usize, fatal: Grid) -> Grid {
    position.empty_cells(board) & !position.cells_that_offer(fatal, board)
}
