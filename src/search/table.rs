//! The transposition table (TT). An entry is one atomic word, so threads share it with no lock.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::score::{Score, Window};
use crate::game::{Position, Square};
use crate::memory::{OutOfMemory, Pages, prefetch};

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

/// From the low bits up: score 16, move 8, depth 7, bound 2, age 3, and 28 bits of the key.
#[derive(Clone, Copy)]
struct Word(u64);

const JOURNAL: usize = 4_096;
const AGES: u8 = 8;
const KEY_SHIFT: u32 = 36;

impl Word {
    fn new(key: u64, age: u8, entry: Entry) -> Word {
        Word(
            u64::from(entry.score.pack() as u16)
                | u64::from(entry.best_move.map_or(u8::MAX, Square::code)) << 16
                | (entry.depth.clamp(0, 127) as u64) << 24
                | (entry.bound as u64) << 31
                | u64::from(age) << 33
                | key << KEY_SHIFT,
        )
    }

    fn entry(self) -> Option<Entry> {
        let bound = match self.0 >> 31 & 3 {
            0 => return None,
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        };
        let score = Score::unpack(self.0 as i16);
        let best_move = Square::from_code((self.0 >> 16) as u8);
        Some(Entry { score, bound, depth: self.depth(), best_move })
    }

    fn matches(self, key: u64) -> bool {
        (self.0 ^ key << KEY_SHIFT) >> KEY_SHIFT == 0
    }

    fn depth(self) -> i32 {
        (self.0 >> 24 & 127) as i32
    }

    /// How many searches ago it was written.
    fn staleness(self, age: u8) -> i32 {
        i32::from(age.wrapping_sub((self.0 >> 33) as u8) % AGES)
    }
}

type Bucket = [AtomicU64; 2];

pub(super) struct Table {
    buckets: Pages<Bucket>,
    age: u8,
    /// Mixed into every key of this search.
    salt: u64,
    /// The first keys stored, so that clearing after a short search need not sweep the table.
    journal: Box<[AtomicU64; JOURNAL]>,
    /// How many stores there have been. Counting stops once the journal is full.
    stores: AtomicUsize,
    /// Whether the memory is lent out, and holds the solver's entries in place of ours.
    is_lent: bool,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Table, OutOfMemory> {
        let len = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Pages::zeroed(len)?;
        buckets.clear();
        Ok(Table {
            buckets,
            age: 0,
            salt: 0,
            journal: bytemuck::zeroed_box(),
            stores: AtomicUsize::new(0),
            is_lent: false,
        })
    }

    pub fn size(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    pub fn clear(&mut self) {
        self.age = 0;
        let stores = self.stores.swap(0, Relaxed);
        if std::mem::take(&mut self.is_lent) || stores >= JOURNAL {
            return self.buckets.clear();
        }
        for key in &self.journal[..stores] {
            self.bucket(key.load(Relaxed)).iter().for_each(|slot| slot.store(0, Relaxed));
        }
    }

    /// The memory, for the solver. It is zeroed, or as the solver last left it.
    pub fn lend(&mut self) -> &[Bucket] {
        if !self.is_lent {
            self.clear();
            self.is_lent = true;
        }
        &self.buckets
    }

    /// A search sees only the entries that were stored with the same `salt`.
    pub fn begin_search(&mut self, salt: u64) {
        if self.is_lent {
            self.clear();
        }
        self.age = (self.age + 1) % AGES;
        self.salt = salt;
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position) {
        prefetch(self.bucket(position.key() ^ self.salt));
    }

    /// What is known of `position`. After a key collision the move may be illegal.
    #[inline(always)]
    pub fn probe(&self, position: &Position) -> Option<Entry> {
        let key = position.key() ^ self.salt;
        let words = self.bucket(key).each_ref().map(|slot| Word(slot.load(Relaxed)));
        let entry = words.into_iter().find(|word| word.matches(key))?.entry()?;
        Some(Entry { score: entry.score.delayed(position.ply() as i32), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, position: &Position, mut entry: Entry) {
        // Positions that play alike may have different numbers of marks, so count from here.
        entry.score = entry.score.delayed(-(position.ply() as i32));
        let key = position.key() ^ self.salt;
        if self.stores.load(Relaxed) < JOURNAL
            && let Some(note) = self.journal.get(self.stores.fetch_add(1, Relaxed))
        {
            note.store(key, Relaxed);
        }
        let slots = self.bucket(key);
        let words = slots.each_ref().map(|slot| Word(slot.load(Relaxed)));
        let worth = |word: Word| {
            if word.matches(key) { i32::MIN } else { word.depth() - 4 * word.staleness(self.age) }
        };
        let index = usize::from(worth(words[1]) < worth(words[0]));
        if let Some(old) = words[index].entry().filter(|_| words[index].matches(key)) {
            if entry.bound != Bound::Exact && entry.depth + 3 < old.depth && !entry.score.is_proof()
            {
                return;
            }
            entry.best_move = entry.best_move.or(old.best_move);
        }
        slots[index].store(Word::new(key, self.age, entry).0, Relaxed);
    }

    /// Thousandths of the table that this search has written, going by a sample.
    pub fn per_mille_full(&self) -> u32 {
        let sample = self.buckets[..500].iter().flatten();
        let words = sample.map(|slot| Word(slot.load(Relaxed)));
        words.filter(|word| word.0 != 0 && word.staleness(self.age) == 0).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_position() {
        let mut table = Table::new(1).unwrap();
        table.begin_search(0);
        let position = Position::start().after(Square::at(4, 4));
        for score in [Score::guess(-37), Score::win_at(40), Score::loss_at(81)] {
            let best_move = Some(Square::at(8, 8));
            let entry = Entry { score, bound: Bound::Lower, depth: 99, best_move };
            table.store(&position, entry);
            assert_eq!(table.probe(&position), Some(entry));
            assert_eq!(table.probe(&Position::start()), None);
        }
        table.begin_search(1);
        assert_eq!(table.probe(&position), None);
        table.begin_search(0);
        assert!(table.probe(&position).is_some());
        table.clear();
        assert_eq!(table.probe(&position), None);
    }
}
