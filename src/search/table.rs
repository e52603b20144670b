//! The transposition table (TT): the search's entries in the hash table.

use bytemuck::Zeroable;

use super::depth::{PLY, plies};
use super::score::{Score, Window};
use super::tunables as t;
use crate::game::{Position, Square, scramble};
use crate::hash_table::{HashTable, Stored};
use crate::memory::prefetch;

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
    /// What to store in place of the same position's `old` data, unless that is worth more.
    #[inline(always)]
    fn over(self, old: Option<u64>) -> Option<Entry> {
        let Some(old) = old.map(Entry::unpack) else { return Some(self) };
        let is_far_shallower = self.depth + 3 * PLY < old.depth;
        let replaces = !is_far_shallower || self.bound == Bound::Exact || self.score.is_proof();
        replaces.then_some(Entry { best_move: self.best_move.or(old.best_move), ..self })
    }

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

/// Small enough to stay in a core's own cache.
const RECENT_SLOTS: usize = 1 << 13;

/// One thread's latest entries, each after its key.
#[derive(Zeroable)]
pub(super) struct Recent([[u64; 2]; RECENT_SLOTS]);

#[inline(always)]
fn recent_slot(key: u64) -> usize {
    key as usize % RECENT_SLOTS
}

/// One thread's way to the entries. Shallow searches cost less than a read from main memory, so
/// they keep to the thread's recent entries.
pub(super) struct Table<'a> {
    shared: &'a HashTable,
    recent: &'a mut Recent,
    salt: u64,
}

impl<'a> Table<'a> {
    /// A search sees only the entries that were stored with the same `salt`.
    pub fn new(shared: &'a HashTable, recent: &'a mut Recent, salt: u64) -> Table<'a> {
        Table { shared, recent, salt: scramble(salt ^ SEARCH_SALT) }
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position, depth: i32) {
        let key = position.key() ^ self.salt;
        prefetch(&self.recent.0[recent_slot(key)]);
        if depth >= t::tt_shared_depth() {
            self.shared.prefetch(key);
        }
    }

    /// What is known of `position`, for a search to `depth`. After a key collision the move may
    /// be illegal.
    #[inline(always)]
    pub fn probe(&self, position: &Position, depth: i32) -> Option<Entry> {
        let key = position.key() ^ self.salt;
        let shared = if depth >= t::tt_shared_depth() { self.shared.probe(key) } else { None };
        let [stored_key, data] = self.recent.0[recent_slot(key)];
        let entry = Entry::unpack(shared.or((stored_key == key).then_some(data))?);
        Some(Entry { score: entry.score.delayed(position.ply() as i32), ..entry })
    }

    #[inline(always)]
    pub fn store(&mut self, position: &Position, mut entry: Entry) {
        // Positions that play alike may have different numbers of marks, so count from here.
        entry.score = entry.score.delayed(-(position.ply() as i32));
        let key = position.key() ^ self.salt;
        let slot = &mut self.recent.0[recent_slot(key)];
        if let Some(entry) = entry.over((slot[0] == key).then_some(slot[1])) {
            *slot = [key, entry.pack()];
        }
        if entry.depth >= t::tt_shared_depth() {
            self.shared.store(
                key,
                #[inline(always)]
                |old| {
                    let entry = entry.over(old.map(|old| old.data))?;
                    Some(Stored { data: entry.pack(), priority: plies(entry.depth) as u64 })
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_position_and_salt() {
        let mut slots = HashTable::new(1).unwrap();
        slots.begin_search();
        let mut recent: Box<Recent> = bytemuck::zeroed_box();
        let position = Position::start().after(Square::at(4, 4));
        for depth in [PLY, 120 * PLY] {
            let mut table = Table::new(&slots, &mut recent, 0);
            for score in [Score::guess(-37), Score::win_at(40), Score::loss_at(81)] {
                let best_move = Some(Square::at(8, 8));
                let entry = Entry { score, bound: Bound::Lower, depth, best_move };
                table.store(&position, entry);
                assert_eq!(table.probe(&position, depth), Some(entry));
                assert_eq!(table.probe(&Position::start(), depth), None);
            }
            assert_eq!(Table::new(&slots, &mut recent, 1).probe(&position, depth), None);
            let mut others: Box<Recent> = bytemuck::zeroed_box();
            let seen_by_others = Table::new(&slots, &mut others, 0).probe(&position, depth);
            assert_eq!(seen_by_others.is_some(), depth > PLY);
        }
    }
}
