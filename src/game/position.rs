//! A position, and making moves in it.

use super::pattern::Class;
use super::{BigBoard, Grid, Pattern, Player, Square, scramble};

/// Everything about a game that decides how it can go on. It reads and prints as a FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    big_board: BigBoard,
    /// The sum of each board's pattern number times that board's entry in `BOARD_KEYS`.
    pattern_sum: u64,
    marks: [[Grid; 2]; 9],
    patterns: [Pattern; 9],
    playable: Grid,
    last_move: Option<Square>,
    side_to_move: Player,
    ply: u8,
}

/// The state of one of the nine small boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardState {
    /// It has an empty cell and no line.
    Open,
    /// This player has a line in it.
    Won(Player),
    /// It is full, with no line.
    Drawn,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// No move can be played.
    #[error("the game is over")]
    GameOver,
    /// The square has a mark.
    #[error("the square is taken")]
    Taken,
    /// The square's board is won.
    #[error("its board is closed")]
    BoardClosed,
    /// The last move sent the player to another board.
    #[error("the move must be in the {} board", BOARD_NAMES[*.0])]
    WrongBoard(usize),
}

pub(crate) const BOARD_NAMES: [&str; 9] = [
    "top left",
    "top",
    "top right",
    "left",
    "centre",
    "right",
    "bottom left",
    "bottom",
    "bottom right",
];

/// Random odd numbers. Small multiples of them must not cancel, or similar positions share a key.
const BOARD_KEYS: [u64; 9] = [
    0x6db4_2b04_869e_7569,
    0xb23d_efba_8f94_237f,
    0xddda_34c0_a00a_08e5,
    0x12a0_93d5_8764_b6cf,
    0x3bba_4497_19d4_5b9d,
    0xfbd7_558c_5a58_2afd,
    0x8042_3261_b985_e059,
    0x245b_d944_fb8d_3b8f,
    0x957d_8994_52f6_4b53,
];

impl Default for Position {
    fn default() -> Position {
        Position::start()
    }
}

impl Position {
    /// The empty board, with X to move.
    pub fn start() -> Position {
        Position::from_marks([[Grid::EMPTY; 2]; 9], None)
    }

    /// Trusts its input: [`super::Setup`] checks what comes from outside.
    pub(super) fn from_marks(marks: [[Grid; 2]; 9], last_move: Option<Square>) -> Position {
        let ply: usize = marks.as_flattened().iter().map(|grid| grid.len()).sum();
        let mut position = Position {
            big_board: BigBoard::BLANK,
            pattern_sum: 0,
            marks,
            patterns: [Pattern::EMPTY; 9],
            playable: Grid::EMPTY,
            last_move,
            side_to_move: Player::BOTH[ply % 2],
            ply: ply as u8,
        };
        for (board, marks) in marks.into_iter().enumerate() {
            position.set_board(board, Pattern::EMPTY, marks);
        }
        position.update_playable();
        position
    }

    /// The player whose turn it is.
    pub fn side_to_move(&self) -> Player {
        self.side_to_move
    }

    /// The move that led here, if it is known.
    pub fn last_move(&self) -> Option<Square> {
        self.last_move
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        usize::from(self.ply)
    }

    /// Whose mark is on `square`.
    pub fn mark_at(&self, square: Square) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.marks(square.board(), player).contains(square.cell()))
    }

    /// The state of each board, in reading order.
    pub fn boards(&self) -> [BoardState; 9] {
        std::array::from_fn(|board| {
            match Player::BOTH.into_iter().find(|&player| self.won(player).contains(board)) {
                Some(winner) => BoardState::Won(winner),
                None if self.open().contains(board) => BoardState::Open,
                None => BoardState::Drawn,
            }
        })
    }

    /// Whether the game has ended. That is the same under every rule set.
    pub fn is_over(&self) -> bool {
        self.playable.is_empty()
    }

    /// The legal moves, board by board. A finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Square> + '_ {
        self.playable.into_iter().flat_map(|board| {
            self.empty_cells(board).into_iter().map(move |cell| Square::at(board, cell))
        })
    }

    /// Plays a move. An illegal one leaves the position as it was.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        if self.is_legal(square) {
            *self = self.after(square);
            return Ok(());
        }
        Err(match self.forced_board() {
            _ if self.is_over() => IllegalMove::GameOver,
            _ if self.mark_at(square).is_some() => IllegalMove::Taken,
            Some(board) if self.open().contains(square.board()) => IllegalMove::WrongBoard(board),
            _ => IllegalMove::BoardClosed,
        })
    }

    /// Whether `square` may be played.
    ///
    /// ```
    /// use ninefold::Record;
    ///
    /// let position = "e5".parse::<Record>()?.end();
    /// assert!(position.is_legal("d6".parse()?));
    /// assert!(!position.is_legal("a1".parse()?));
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn is_legal(&self, square: Square) -> bool {
        self.playable.contains(square.board())
            && self.empty_cells(square.board()).contains(square.cell())
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(crate) fn after(&self, square: Square) -> Position {
        let mut next = *self;
        next.follow(self, square);
        next
    }

    /// This position, and the one after each of the legal `moves`.
    pub(crate) fn along(&self, moves: impl IntoIterator<Item = Square>) -> Vec<Position> {
        let mut positions = vec![*self];
        for square in moves {
            positions.push(positions[positions.len() - 1].after(square));
        }
        positions
    }

    /// Becomes the position after a legal move in `parent`.
    ///
    /// It reads only `parent`, since reading back what was just copied stalls the processor.
    #[inline(always)]
    pub(crate) fn follow(&mut self, parent: &Position, square: Square) {
        debug_assert!(parent.is_legal(square));
        let board = square.board();
        let marks = parent.marks_after(square);
        (self.marks, self.patterns) = (parent.marks, parent.patterns);
        (self.big_board, self.pattern_sum) = (parent.big_board, parent.pattern_sum);
        self.set_board(board, parent.patterns[board], marks);
        self.last_move = Some(square);
        self.side_to_move = !parent.side_to_move;
        self.ply = parent.ply + 1;
        self.update_playable();
    }

    #[inline(always)]
    fn set_board(&mut self, board: usize, before: Pattern, marks: [Grid; 2]) {
        let class = Class::of(marks);
        let change = class.pattern.index() as i64 - before.index() as i64;
        self.pattern_sum =
            self.pattern_sum.wrapping_add(BOARD_KEYS[board].wrapping_mul(change as u64));
        (self.marks[board], self.patterns[board]) = (marks, class.pattern);
        self.big_board = self.big_board.with(board, class);
    }

    #[inline(always)]
    fn update_playable(&mut self) {
        let named = self.last_move.map_or(Grid::EMPTY, |last| Grid::only(last.cell()));
        self.playable = if self.won(!self.side_to_move).has_line() {
            Grid::EMPTY
        } else if (named & self.open()).is_empty() {
            self.open()
        } else {
            named
        };
    }

    /// The boards where the next move may be.
    pub(crate) fn playable(&self) -> Grid {
        self.playable
    }

    /// The board that the last move sent the player to, unless the move is free or the game over.
    ///
    /// ```
    /// use ninefold::{Position, Record};
    ///
    /// assert_eq!(Position::start().forced_board(), None);
    /// assert_eq!("d6".parse::<Record>()?.end().forced_board(), Some(0));
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn forced_board(&self) -> Option<usize> {
        self.last_move.map(Square::cell).filter(|&board| self.playable.contains(board))
    }

    /// The open board that the last move named, which some notations give for finished games too.
    pub(crate) fn named_board(&self) -> Option<usize> {
        self.last_move.map(Square::cell).filter(|&board| self.open().contains(board))
    }

    /// A hash that is equal for positions that play alike.
    pub(crate) fn key(&self) -> u64 {
        let turn = u64::from(self.playable.bits()) << 1 | self.side_to_move as u64;
        scramble(self.pattern_sum.wrapping_add(turn))
    }

    pub(crate) fn marks(&self, board: usize, player: Player) -> Grid {
        self.marks[board][player.index()]
    }

    pub(crate) fn empty_cells(&self, board: usize) -> Grid {
        let [x, o] = self.marks[board];
        !(x | o)
    }

    pub(crate) fn pattern(&self, board: usize) -> Pattern {
        self.patterns[board]
    }

    #[inline(always)]
    fn marks_after(&self, square: Square) -> [Grid; 2] {
        let [x, o] = self.marks[square.board()];
        let added = |player| Grid::only(square.cell()).when(player == self.side_to_move);
        [x | added(Player::X), o | added(Player::O)]
    }

    pub(crate) fn big_board(&self) -> BigBoard {
        self.big_board
    }

    pub(crate) fn open(&self) -> Grid {
        self.big_board.open()
    }

    pub(crate) fn won(&self, player: Player) -> Grid {
        self.big_board.won(player)
    }

    pub(crate) fn threatened(&self, player: Player) -> Grid {
        self.big_board.threatened(player)
    }

    pub(crate) fn winnable(&self, player: Player) -> Grid {
        self.big_board.winnable(player)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_changes_to_the_patterns_and_the_turn_never_cancel_in_the_key() {
        let mut sums = vec![0u64];
        for key in BOARD_KEYS {
            let multiples =
                |sum: u64| (0..4).map(move |times| sum.wrapping_add(key.wrapping_mul(times)));
            sums = sums.into_iter().flat_map(multiples).collect();
        }
        sums.sort_unstable();
        assert!(sums.windows(2).all(|pair| pair[1] - pair[0] > 1 << 10));
    }
}
