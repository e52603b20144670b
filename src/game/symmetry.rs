//! The eight symmetries of the square. Each moves boards and cells alike.

#[cfg(feature = "unstable")]
use super::Pattern;
use super::pattern::Class;
use super::{Grid, Player, Position, Square};

/// A rotation or reflection of the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub(crate) const IDENTITY: Symmetry = Symmetry(0);

    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl ExactSizeIterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    /// The symmetry that undoes this one.
    ///
    /// ```
    /// use ninefold::{Square, Symmetry};
    ///
    /// let square: Square = "b7".parse()?;
    /// for symmetry in Symmetry::all() {
    ///     assert_eq!(symmetry.inverse().square(symmetry.square(square)), square);
    /// }
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn inverse(self) -> Symmetry {
        // Only the two quarter turns do not undo themselves.
        Symmetry(if matches!(self.0, 5 | 6) { self.0 ^ 3 } else { self.0 })
    }

    /// Where `square` goes.
    pub fn square(self, square: Square) -> Square {
        Square::at(self.place(square.board()), self.place(square.cell()))
    }

    /// The position with every mark moved.
    pub fn position(self, position: &Position) -> Position {
        let mut marks = [[Grid::EMPTY; 2]; 9];
        for board in 0..9 {
            marks[self.place(board)] =
                Player::BOTH.map(|player| self.grid(position.marks(board, player)));
        }
        Position::from_marks(marks, position.last_move().map(|last| self.square(last)))
    }

    pub(crate) fn place(self, place: usize) -> usize {
        let flip = |line: usize, bit: u8| if self.0 & bit == 0 { line } else { 2 - line };
        let (row, column) = (flip(place / 3, 1), flip(place % 3, 2));
        if self.0 & 4 == 0 { row * 3 + column } else { column * 3 + row }
    }

    #[cfg(feature = "unstable")]
    pub(crate) fn pattern(self, pattern: Pattern) -> Pattern {
        Class::of(pattern.example().map(|marks| self.grid(marks))).pattern
    }

    pub(crate) fn grid(self, grid: Grid) -> Grid {
        grid.into_iter().map(|place| self.place(place)).collect()
    }
}

impl Position {
    /// A symmetry that takes this position and each of its mirror images to the same one.
    pub(crate) fn canonical_symmetry(&self) -> Symmetry {
        let image_key = |symmetry: &Symmetry| symmetry.position(self).key();
        Symmetry::all().min_by_key(image_key).unwrap_or(Symmetry::IDENTITY)
    }

    /// The least of the moves that mirror the legal move `square` in this position.
    pub(crate) fn canonical_move(&self, square: Square) -> Square {
        self.symmetries().map(|symmetry| symmetry.square(square)).fold(square, Square::min)
    }

    /// The least of each set of legal moves that mirror each other.
    pub(crate) fn distinct_moves(&self) -> Vec<Square> {
        self.legal_moves().filter(|&square| self.canonical_move(square) == square).collect()
    }

    /// The symmetries that leave every mark, and the playable boards, as they are.
    pub(crate) fn mirrors(&self) -> impl Iterator<Item = Symmetry> {
        self.symmetries().filter(|symmetry| {
            let image = symmetry.position(self);
            let keeps =
                |board| Player::BOTH.map(|it| image.marks(board, it) == self.marks(board, it));
            (0..9).flat_map(keeps).all(|is_kept| is_kept)
        })
    }

    /// The symmetries under which this position plays as it does now.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(|&symmetry| {
            let keeps_board = |board: usize| {
                let image = symmetry.place(board);
                let marks = Player::BOTH.map(|player| symmetry.grid(self.marks(board, player)));
                Class::of(marks).pattern == self.pattern(image)
            };
            symmetry.grid(self.playable()) == self.playable() && (0..9).all(keeps_board)
        })
    }
}
