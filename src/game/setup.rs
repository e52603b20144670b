//! Checking a position that was described and not played.

use super::{BOARD_NAMES, Grid, Player, Position, Square};

/// Marks put on the board in any order, not yet known to make a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setup {
    marks: [[Grid; 2]; 9],
}

/// How a description says where the next move must be.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Anywhere,
    AfterMove(Square),
    Board(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetupError {
    #[error("{x} X marks and {o} O marks do not fit {side} to move")]
    MarkCounts { x: usize, o: usize, side: Player },
    #[error("both players have a line in the {} board", BOARD_NAMES[*.0])]
    TwoWinners(usize),
    #[error("{0} is to move but already has three boards in a line")]
    MoverHasWon(Player),
    #[error("the last move '{0}' is not a mark of {1}, who moved last")]
    LastMove(Square, Player),
    #[error("no mark of {1} could have sent the opponent to the {name} board", name = BOARD_NAMES[*.0])]
    NotSentTo(usize, Player),
    #[error("the move must be in the {} board, but that board is closed", BOARD_NAMES[*.0])]
    Closed(usize),
}

impl Setup {
    pub fn mark(&mut self, square: Square, player: Player) {
        let marks = &mut self.marks[square.board()][player.index()];
        *marks = *marks | Grid::only(square.cell());
    }

    /// The position, unless it breaks the rules on its face.
    pub fn finish(&self, side: Player, target: Target) -> Result<Position, SetupError> {
        let [x, o] = Player::BOTH.map(|player| self.count(player));
        if x != o + side.index() {
            return Err(SetupError::MarkCounts { x, o, side });
        }
        if let Some(board) = self.marks.iter().position(|[x, o]| x.has_line() && o.has_line()) {
            return Err(SetupError::TwoWinners(board));
        }
        let free = Position::from_marks(self.marks, None);
        if free.won(side).has_line() {
            return Err(SetupError::MoverHasWon(side));
        }
        let last_move = match target {
            Target::AfterMove(last) if free.mark_at(last) == Some(!side) => last,
            Target::AfterMove(last) => return Err(SetupError::LastMove(last, !side)),
            Target::Board(board) if !free.open().contains(board) => {
                return Err(SetupError::Closed(board));
            }
            Target::Board(board) => match likely_sender(&free, board) {
                Some(last) => last,
                None if free.open() == Grid::only(board) => return Ok(free),
                None => return Err(SetupError::NotSentTo(board, !side)),
            },
            Target::Anywhere => return Ok(free),
        };
        Ok(Position::from_marks(self.marks, Some(last_move)))
    }

    fn count(&self, player: Player) -> usize {
        self.marks.iter().map(|board| board[player.index()].len()).sum()
    }
}

/// A mark that could have been the last move, for notations that name only the forced board.
fn likely_sender(position: &Position, board: usize) -> Option<Square> {
    (0..9)
        .map(|from| Square::at(from, board))
        .filter(|&square| position.mark_at(square) == Some(!position.side_to_move()))
        .min_by_key(|square| !position.open().contains(square.board()))
}
