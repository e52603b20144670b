//! A position's key in a tree. Files hold it, so unlike the search's key it must never change.

use crate::game::{Player, Position, Symmetry};

pub(super) const KEY_BYTES: usize = 6;
const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// The key that `position` shares with its mirror images and transpositions, and the symmetry that
/// turns it into the image whose moves the tree holds.
pub fn locate(position: &Position) -> (u64, Symmetry) {
    let images = Symmetry::all().map(|symmetry| (describe(position, symmetry), symmetry));
    let (words, symmetry) = images.min_by_key(|&(words, _)| words).expect("there are eight");
    let bytes = words.into_iter().flat_map(u16::to_le_bytes);
    let hash =
        bytes.fold(FNV_OFFSET, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME));
    ((hash ^ hash >> (8 * KEY_BYTES)) % (1 << (8 * KEY_BYTES)), symmetry)
}

/// X's and O's cells in each board of an image, and then its playable boards.
fn describe(position: &Position, symmetry: Symmetry) -> [u16; 19] {
    let mut words = [symmetry.grid(position.playable()).bits(); 19];
    for board in 0..9 {
        for player in Player::BOTH {
            words[2 * symmetry.place(board) + player.index()] =
                symmetry.grid(position.marks(board, player)).bits();
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Record;

    fn key(moves: &str) -> u64 {
        locate(&moves.parse::<Record>().unwrap().end()).0
    }

    #[test]
    fn mirror_images_and_transpositions_share_a_key() {
        assert_eq!(key("e5 d6 b8"), key("e5 f4 h2"));
        assert_eq!(key("d6 b8 f6 h8"), key("f6 h8 d6 b8"));
        assert_ne!(key("e5 d6 b8"), key("e5 d6 a9"));
    }
}
