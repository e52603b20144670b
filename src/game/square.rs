//! Squares of the big board. A move is the square that it marks.

/// One of the 81 squares, and so also a move. It reads and prints as `a1`..`i9`.
///
/// Boards, cells, rows and columns all count from 0 at the top left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// One more than the highest [`Square::code`].
    pub(crate) const CODES: usize = 9 << 4;

    /// The square at `cell` of `board`, if both are below 9.
    pub fn new(board: usize, cell: usize) -> Option<Square> {
        (board < 9 && cell < 9).then(|| Square::at(board, cell))
    }

    /// The square at `row` and `column` of the whole grid, if both are below 9.
    pub fn from_row_column(row: usize, column: usize) -> Option<Square> {
        (row < 9 && column < 9)
            .then(|| Square::at(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3))
    }

    /// Every square, board by board.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..81).map(|index| Square::at(index / 9, index % 9))
    }

    /// The nine squares of a row of the whole grid, from the left.
    pub(crate) fn in_row(row: usize) -> impl Iterator<Item = Square> {
        (0..9).filter_map(move |column| Square::from_row_column(row, column))
    }

    pub(crate) const fn at(board: usize, cell: usize) -> Square {
        debug_assert!(board < 9 && cell < 9);
        Square((board << 4 | cell) as u8)
    }

    /// The board that holds this square.
    pub const fn board(self) -> usize {
        (self.0 >> 4) as usize
    }

    /// The square's place in its board, which is also the board that it sends the opponent to.
    pub const fn cell(self) -> usize {
        (self.0 & 15) as usize
    }

    /// The row in the whole grid.
    pub const fn row(self) -> usize {
        self.board() / 3 * 3 + self.cell() / 3
    }

    /// The column in the whole grid.
    pub const fn column(self) -> usize {
        self.board() % 3 * 3 + self.cell() % 3
    }

    /// The square as one byte, for tables.
    pub(crate) const fn code(self) -> u8 {
        self.0
    }

    pub(crate) fn from_code(code: u8) -> Option<Square> {
        Square::new(usize::from(code >> 4), usize::from(code & 15))
    }
}
