//! Telling positions apart: hashing, and one form for all mirror images.

use std::hash::{Hash, Hasher};

use super::{Player, Position, Square, Symmetry};

impl Position {
    /// The same image for a position and all its rotations and reflections, and a symmetry that
    /// gives it. Every release picks the same image, so it may be stored.
    ///
    /// ```
    /// use ninefold::Record;
    ///
    /// let left = "a9 b8".parse::<Record>()?.end();
    /// let right = "i9 h8".parse::<Record>()?.end();
    /// let (canonical, symmetry) = left.canonical();
    /// assert_eq!(canonical, right.canonical().0);
    /// assert_eq!(symmetry.inverse().position(&canonical), left);
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn canonical(&self) -> (Position, Symmetry) {
        let images = Symmetry::all().map(|symmetry| (symmetry.position(self), symmetry));
        images.min_by_key(|(image, _)| image.identity()).expect("there are eight images")
    }

    /// All that equality depends on: X's and O's marks as a bit for each square, and the last move.
    fn identity(&self) -> ([u128; 2], Option<Square>) {
        let bits = |player| {
            (0..9).map(|board| u128::from(self.marks(board, player).bits()) << (9 * board)).sum()
        };
        (Player::BOTH.map(bits), self.last_move())
    }
}

/// Positions are equal if they have the same marks and the same last move.
///
/// ```
/// use std::collections::HashSet;
/// use ninefold::{Record, Symmetry};
///
/// let position = "a9".parse::<Record>()?.end();
/// let images: HashSet<_> = Symmetry::all().map(|turn| turn.position(&position)).collect();
/// assert_eq!(images.len(), 4);
/// # Ok::<(), ninefold::ParseError>(())
/// ```
impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
