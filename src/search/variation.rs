//! Collecting the principal variation as the search unwinds.

use arrayvec::ArrayVec;

use crate::game::Square;

pub(super) type Variation = ArrayVec<Square, 81>;

/// The best line from each ply of the game, along the path being searched.
pub(super) struct Variations([Variation; 83]);

impl Variations {
    pub fn new() -> Variations {
        Variations([const { Variation::new_const() }; 83])
    }

    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// The line from `ply` becomes `square` and then the line from the next ply.
    pub fn extend(&mut self, ply: usize, square: Square) {
        let (earlier, later) = self.0.split_at_mut(ply + 1);
        earlier[ply].clear();
        earlier[ply].push(square);
        earlier[ply].extend(later[0].iter().copied());
    }

    pub fn at(&self, ply: usize) -> &Variation {
        &self.0[ply]
    }
}
