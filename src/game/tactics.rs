//! What can be told for certain about a position without searching it.

use super::{Grid, Outcome, Player, Position, Rules, Square};

/// More marks than a game has.
const NEVER: usize = 82;

impl Position {
    pub(crate) fn move_count(&self) -> usize {
        self.empty_cells_in(self.playable())
    }

    /// No game from here is longer than this.
    pub(crate) fn most_plies_left(&self) -> usize {
        self.empty_cells_in(self.open())
    }

    fn empty_cells_in(&self, boards: Grid) -> usize {
        boards.into_iter().map(|board| self.empty_cells(board).len()).sum()
    }

    /// The cells with which the side to move would win the open `board`.
    pub(crate) fn winning_cells(&self, board: usize) -> Grid {
        self.marks(board, self.side_to_move()).completing() & self.empty_cells(board)
    }

    pub(crate) fn line_threats(&self, player: Player) -> Grid {
        self.big_board().line_threats(player)
    }

    fn deciding_boards(&self, player: Player) -> Grid {
        self.big_board().deciding_boards(player)
    }

    /// Whether the side to move can complete a line of boards with this move.
    pub(crate) fn wins_at_once(&self) -> bool {
        !(self.deciding_boards(self.side_to_move()) & self.playable()).is_empty()
    }

    /// A move that completes a line of boards.
    pub(crate) fn winning_move(&self) -> Option<Square> {
        let boards = self.deciding_boards(self.side_to_move()) & self.playable();
        let board = boards.into_iter().next()?;
        self.winning_cells(board).into_iter().next().map(|cell| Square::at(board, cell))
    }

    /// The cells of the playable `board` after which the opponent wins at once.
    ///
    /// It holds only if the side to move cannot win at once, and it leaves out the moves in a
    /// deciding board itself, since they may spoil the threat.
    pub(crate) fn losing_cells(&self, board: usize) -> Grid {
        self.cells_that_offer(self.deciding_boards(!self.side_to_move()), board)
    }

    /// The moves in the playable `board` that are not known to lose at once.
    #[inline(always)]
    pub(crate) fn safe_cells(&self, board: usize) -> Grid {
        self.empty_cells(board) & !self.losing_cells(board)
    }

    /// The cells of `board` that let the opponent play in one of `targets`, other than `board`.
    pub(crate) fn cells_that_offer(&self, targets: Grid, board: usize) -> Grid {
        let targets = targets & !Grid::only(board);
        (targets | !self.open()).when(!targets.is_empty())
    }

    /// No win for `player` takes fewer plies, even with the opponent's help.
    pub(crate) fn fewest_plies_to_win(&self, player: Player, rules: Rules) -> usize {
        let lacks: [usize; 9] = std::array::from_fn(|board| self.marks_lacking(board, player));
        let lacks_for = |line: &Grid| line.into_iter().map(|board| lacks[board]).sum::<usize>();
        let marks = Grid::LINES.iter().map(lacks_for).min().unwrap_or(NEVER);
        let by_line = (2 * marks).saturating_sub(usize::from(self.side_to_move() == player));
        let to_close = |board: usize| {
            let to_fill = self.empty_cells(board).len();
            to_fill.min(lacks[board]).min(self.marks_lacking(board, !player))
        };
        match rules {
            Rules::Standard => by_line,
            Rules::CodinGame => by_line.min(self.open().into_iter().map(to_close).sum()),
        }
    }

    /// How many more marks `player` needs to have won `board`.
    fn marks_lacking(&self, board: usize, player: Player) -> usize {
        let [own, other] = [player, !player].map(|side| self.marks(board, side).lines_touched());
        match () {
            () if self.won(player).contains(board) => 0,
            () if self.threatened(player).contains(board) => 1,
            () if !self.winnable(player).contains(board) => NEVER,
            () if own & !other != 0 => 2,
            () => 3,
        }
    }

    /// The result with best play, if it is plain without looking at any move.
    #[cfg(feature = "unstable")]
    #[inline(always)]
    pub(crate) fn settled_outcome(&self, rules: Rules) -> Option<Outcome> {
        let side = self.side_to_move();
        let at_once = || self.wins_at_once().then_some(Outcome::Win(side));
        let best = || {
            Some(self.best_case(side, rules)).filter(|&best| best == self.best_case(!side, rules))
        };
        self.outcome(rules).or_else(at_once).or_else(best)
    }

    /// The best result that `player` could get if they won every board that they still can.
    #[inline(always)]
    pub(crate) fn best_case(&self, player: Player, rules: Rules) -> Outcome {
        let within_reach = self.won(player) | self.winnable(player);
        if within_reach.has_line() {
            return Outcome::Win(player);
        }
        match (rules, within_reach.len().cmp(&self.won(!player).len())) {
            (Rules::CodinGame, std::cmp::Ordering::Greater) => Outcome::Win(player),
            (Rules::CodinGame, std::cmp::Ordering::Less) => Outcome::Win(!player),
            _ => Outcome::Draw,
        }
    }
}
