//! The transposition table (TT): the search's entries in the hash table.

use super::depth::{PLY, plies};
use super::score::{Score, Window};
use crate::game::{Position, Square, scramble};
use crate::hash_table::{HashTable, Stored};

/// How a stored score stands to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// What a search with `window` that returned `score` has shown.
    pub fn of(score: Score, window: Window) -> Bound {
        if score >= window.beta {
            Bound::Lower
        } else if score > window.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }

    /// Whether `score` with this bound shows on which side of `limit` the true score is.
    pub fn decides(self, score: Score, limit: Score) -> bool {
        self != if score >= limit { Bound::Upper } else { Bound::Lower }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    pub best_move: Option<Square>,
}

impl Entry {
    /// From the low bits up: score 16, move 8, depth 16 and bound 2.
    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.score.pack() as u16)
            | u64::from(self.best_move.map_or(u8::MAX, Square::code)) << 16
            | u64::from(self.depth as u16) << 24
            | (self.bound as u64) << 40
    }

    #[inline(always)]
    fn unpack(data: u64) -> Entry {
        let bound = match data >> 40 & 3 {
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        };
        let (score, best_move) =
            (Score::unpack(data as i16), Square::from_code((data >> 16) as u8));
        Entry { score, bound, depth: i32::from((data >> 24) as u16), best_move }
    }
}

/// Keeps the search's keys apart from the solver's.
const SEARCH_SALT: u64 = 0x5bd1_e995_7f4a_7c15;

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub slots: &'a HashTable,
    salt: u64,
}

impl<'a> Table<'a> {
    /// A search sees only the entries that were stored with the same `salt`.
    pub fn new(slots: &'a HashTable, salt: u64) -> Table<'a> {
        Table { slots, salt: scramble(salt ^ SEARCH_SALT) }
    }

    #[inline(always)]
    pub fn prefetch(self, position: &Position) {
        self.slots.prefetch(position.key() ^ self.salt);
    }

    /// What is known of `position`. After a key collision the move may be illegal.
    #[inline(always)]
    pub fn probe(self, position: &Position) -> Option<Entry> {
        let entry = Entry::unpack(self.slots.probe(position.key() ^ self.salt)?);
        Some(Entry { score: entry.score.delayed(position.ply() as i32), ..entry })
    }

    #[inline(always)]
    pub fn store(self, position: &Position, mut entry: Entry) {
        // Positions that play alike may have different numbers of marks, so count from here.
        entry.score = entry.score.delayed(-(position.ply() as i32));
        self.slots.store(
            position.key() ^ self.salt,
            #[inline(always)]
            |old| {
                if let Some(old) = old.map(|old| Entry::unpack(old.data)) {
                    let is_far_shallower = entry.depth + 3 * PLY < old.depth;
                    if is_far_shallower && entry.bound != Bound::Exact && !entry.score.is_proof() {
                        return None;
                    }
                    entry.best_move = entry.best_move.or(old.best_move);
                }
                Some(Stored { data: entry.pack(), priority: plies(entry.depth) as u64 })
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_position_and_salt() {
        let mut slots = HashTable::new(1).unwrap();
        slots.begin_search();
        let table = Table::new(&slots, 0);
        let position = Position::start().after(Square::at(4, 4));
        for score in [Score::guess(-37), Score::win_at(40), Score::loss_at(81)] {
            let best_move = Some(Square::at(8, 8));
            let entry = Entry { score, bound: Bound::Lower, depth: 120 * PLY, best_move };
            table.store(&position, entry);
            assert_eq!(table.probe(&position), Some(entry));
            assert_eq!(table.probe(&Position::start()), None);
        }
        assert_eq!(Table::new(&slots, 1).probe(&position), None);
    }
}
