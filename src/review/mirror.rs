//! One spelling for all the games that mirror each other.
//!
//! The search is not quite symmetric, so mirror images only get one verdict if one is searched.

use crate::game::{Position, Square, Symmetry};

/// A game, turned at each symmetric position so that the move played is the least of its images.
pub(super) struct CanonicalGame {
    pub moves: Vec<Square>,
    /// The turn that was made before each move. It applies to all the later ones too.
    turns: Vec<Symmetry>,
}

impl CanonicalGame {
    pub fn new(mut position: Position, moves: &[Square]) -> CanonicalGame {
        let (mut moves, mut turns) = (moves.to_vec(), Vec::new());
        for ply in 0..moves.len() {
            let turn = position.symmetries().min_by_key(|symmetry| symmetry.square(moves[ply]));
            let turn = turn.expect("the identity is a symmetry of every position");
            moves[ply..].iter_mut().for_each(|square| *square = turn.square(*square));
            turns.push(turn);
            position = position.after(moves[ply]);
        }
        CanonicalGame { moves, turns }
    }

    /// The square of the real game that `image` stands for, at the move with this index.
    pub fn original(&self, index: usize, image: Square) -> Option<Square> {
        let turns = || self.turns[..=index].iter();
        Square::all()
            .find(|&square| turns().fold(square, |square, turn| turn.square(square)) == image)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{game, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn every_image_of_a_game_has_one_legal_canonical_form(positions in game()) {
            let moves: Vec<Square> = positions.iter().filter_map(Position::last_move).collect();
            let expected = CanonicalGame::new(Position::start(), &moves).moves;
            let mut position = Position::start();
            prop_assert!(expected.iter().all(|&square| position.play(square).is_ok()));
            for symmetry in Symmetry::all() {
                let image: Vec<Square> = moves.iter().map(|&square| symmetry.square(square)).collect();
                let canonical = CanonicalGame::new(Position::start(), &image);
                prop_assert_eq!(&canonical.moves, &expected);
                for (index, &square) in expected.iter().enumerate() {
                    prop_assert_eq!(canonical.original(index, square), Some(image[index]));
                }
            }
        }
    }
}
