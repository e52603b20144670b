//! Hashes that tell when two positions, or two records, are the same. They are never stored.

use std::hash::{DefaultHasher, Hash, Hasher};

use ninefold::{Position, Record, Square, Symmetry};

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The same for positions with the same marks and legal moves, after a rotation or reflection.
pub fn position_key(position: &Position) -> u64 {
    let marks =
        Square::all().filter_map(|square| Some((square, position.mark_at(square)?.index())));
    let features: Vec<(Square, usize)> =
        marks.chain(position.legal_moves().map(|square| (square, 2))).collect();
    let image = |symmetry: Symmetry| {
        let mut sets = [0_u128; 3];
        for &(square, set) in &features {
            let square = symmetry.square(square);
            sets[set] |= 1 << (9 * square.board() + square.cell());
        }
        sets
    };
    hash(Symmetry::all().map(image).min())
}

/// The same for copies of one record, whatever the order of its tags and the blank ones added.
pub fn text_key(record: &Record) -> u64 {
    let tags = record.tags.iter().filter(|(_, value)| !value.chars().all(|c| c == '?' || c == '.'));
    let tags = tags.map(|(name, value)| hash((name.to_ascii_lowercase(), value)));
    let moves: Vec<_> =
        record.moves().iter().map(|played| (played.square, &played.comment)).collect();
    hash((tags.fold(0, u64::wrapping_add), record.start().to_string(), moves, record.result))
}
