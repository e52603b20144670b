//! The built-in opening books, which `ninefold-train book` makes. `docs/training.md` gives the format.

use std::sync::LazyLock;
use std::time::Duration;

use super::root_move::RootMove;
use super::score::Score;
use super::shared::Shared;
use crate::container::Container;
use crate::eval::Evaluator;
use crate::game::{Position, Rules, Square};

const CONTAINER: Container = Container { magic: b"ninefold-book", version: 1 };
/// About what one thread searches in that time.
const KILONODE: Duration = Duration::from_micros(300);

type Packed = [u8; 15];

/// A move that is as good as any in its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BookMove {
    /// The key of the position's canonical image.
    pub key: u64,
    /// The move in that image.
    pub square: Square,
    /// Its score, in the network's units.
    pub score: i16,
    /// The size of a search that would choose as well, in thousands of nodes.
    pub kilonodes: u32,
}

impl BookMove {
    /// The file of a book with these moves.
    #[cfg(feature = "unstable")]
    pub fn file(mut moves: Vec<BookMove>) -> Vec<u8> {
        moves.sort();
        let pack = |BookMove { key, square, score, kilonodes }| {
            let square = [(9 * square.board() + square.cell()) as u8];
            [&key.to_le_bytes()[..], &square, &score.to_le_bytes(), &kilonodes.to_le_bytes()]
                .concat()
        };
        CONTAINER.seal(&Vec::from_iter(moves.into_iter().flat_map(pack)))
    }

    fn unpack(&[key @ .., square, s0, s1, n0, n1, n2, n3]: &Packed) -> BookMove {
        BookMove {
            key: u64::from_le_bytes(key),
            square: Square::at(usize::from(square / 9), usize::from(square % 9)),
            score: i16::from_le_bytes([s0, s1]),
            kilonodes: u32::from_le_bytes([n0, n1, n2, n3]),
        }
    }
}

/// One of the book's moves at the root and the likely reply, unless the search has time to do better.
pub(super) fn choose(shared: &Shared<'_>, threads: usize, seed: u64) -> Option<RootMove> {
    let (root, time) = (&shared.root, shared.deadlines.expected()?);
    let mut choices = moves_in(root, shared.rules);
    choices.retain(|choice| {
        time <= KILONODE * choice.kilonodes / threads as u32 && shared.considers(choice.square)
    });
    let luck = (seed ^ choices.first()?.key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    let BookMove { square, score, .. } = choices[luck as usize % choices.len()];
    let mut chosen = RootMove::new(square, Score::guess(score.into()));
    chosen.variation.extend(likely_reply(shared, &root.after(square)));
    Some(chosen)
}

/// The book's best move, or past its end the one that the network likes.
fn likely_reply(shared: &Shared<'_>, position: &Position) -> Option<Square> {
    let known = moves_in(position, shared.rules).into_iter().max_by_key(|choice| choice.score);
    known.map(|choice| choice.square).or_else(|| {
        let mut evaluator = Evaluator::new(shared.network, shared.rules, shared.simd);
        let score_after =
            |&square: &Square| evaluator.evaluate_afresh(&position.after(square)).score;
        position.legal_moves().min_by_key(score_after)
    })
}

/// The book's moves in `position` as it stands, with all their mirror images.
fn moves_in(position: &Position, rules: Rules) -> Vec<BookMove> {
    let turn = position.canonical_symmetry();
    let mut moves = Vec::new();
    for stored in moves_of(rules, turn.position(position).key()) {
        let square = turn.inverse().square(stored.square);
        if position.is_legal(square) {
            let images = position.symmetries().map(|mirror| mirror.square(square));
            moves.extend(images.map(|square| BookMove { square, ..stored }));
        }
    }
    moves
}

fn moves_of(rules: Rules, key: u64) -> impl Iterator<Item = BookMove> {
    let book = built_in(rules);
    let first = book.partition_point(|packed| BookMove::unpack(packed).key < key);
    book[first..].iter().map(BookMove::unpack).take_while(move |found| found.key == key)
}

fn built_in(rules: Rules) -> &'static [Packed] {
    static STANDARD: LazyLock<&[Packed]> =
        LazyLock::new(|| open(include_bytes!("books/standard.book")));
    static CODINGAME: LazyLock<&[Packed]> =
        LazyLock::new(|| open(include_bytes!("books/codingame.book")));
    match rules {
        Rules::Standard => *STANDARD,
        Rules::CodinGame => *CODINGAME,
    }
}

fn open(file: &[u8]) -> &[Packed] {
    CONTAINER.open(file).expect("the built-in book is whole").body.as_chunks().0
}
