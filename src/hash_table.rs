//! The lock-free hash table in which the search and the solver keep their entries.
//!
//! A slot is two atomic words: a tag, and the caller's data. The tag is stored XORed with the data,
//! so a slot that is torn between threads fails its key check.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::scramble;
use crate::memory::{OutOfMemory, Pages, prefetch};

type Slot = [AtomicU64; 2];
/// One cache line.
type Bucket = [Slot; 4];

const PRIORITY_BITS: u32 = 6;
const AGE_BITS: u32 = 10;
const AGES: u64 = 1 << AGE_BITS;
/// A tag has the key but for so many low bits. Those choose the bucket, so they count too.
const KEY_SHIFT: u32 = PRIORITY_BITS + AGE_BITS;
/// What an entry loses in priority with each search since it was written.
const PRIORITY_PER_AGE: i64 = 4;

pub(crate) const TOP_PRIORITY: u64 = (1 << PRIORITY_BITS) - 1;

pub(crate) struct HashTable {
    buckets: Pages<Bucket>,
    /// Counts the searches since the memory was zeroed.
    age: u64,
    /// Entries that are no younger than this age are forgotten.
    forgotten: u64,
    /// Mixed into tags, so that a forgotten entry matches no key.
    salt: u64,
}

/// What a store found in the slot that it is about to fill.
#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub data: u64,
    /// How much it is worth keeping, up to [`TOP_PRIORITY`].
    pub priority: u64,
}

impl HashTable {
    pub fn new(megabytes: usize) -> Result<HashTable, OutOfMemory> {
        let len = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Pages::zeroed(len)?;
        buckets.clear();
        Ok(HashTable { buckets, age: 0, forgotten: 0, salt: 0 })
    }

    pub fn size(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// Makes the table act as an empty one, without touching its memory.
    pub fn forget(&mut self) {
        self.forgotten = self.age;
        self.salt = scramble(self.age);
    }

    /// Like `forget`, where there is time to spare. Now and then it zeroes the memory, since an
    /// age that wrapped round would make a forgotten entry look worth keeping.
    pub fn clear(&mut self) {
        if self.age >= AGES / 2 {
            self.buckets.clear();
            self.age = 0;
        }
        self.forget();
    }

    /// Makes every entry one search older. It must come between `forget` and the next store.
    pub fn begin_search(&mut self) {
        self.age += 1;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// The data that was stored under `key`.
    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<u64> {
        let mut found = 0;
        for (tag, data) in self.bucket(key).iter().map(read) {
            found = std::hint::select_unpredictable(self.matches(tag, key), data, found);
        }
        (found != 0).then_some(found)
    }

    /// Stores what `merge` makes of any entry under `key`, or nothing if it gives `None`.
    ///
    /// A new key replaces the entry of its bucket that is least worth keeping. No data may be zero.
    #[inline(always)]
    pub fn store(&self, key: u64, merge: impl FnOnce(Option<Stored>) -> Option<Stored>) {
        let bucket = self.bucket(key);
        let rank = |index: usize| {
            let (tag, _) = read(&bucket[index]);
            let worth = if self.matches(tag, key) { -(1 << 32) } else { self.worth(tag) };
            worth << 2 | index as i64
        };
        let slot = &bucket[(rank(0).min(rank(1)).min(rank(2).min(rank(3))) & 3) as usize];
        let (tag, data) = read(slot);
        let old = Stored { data, priority: tag & TOP_PRIORITY };
        if let Some(Stored { data, priority }) = merge(self.matches(tag, key).then_some(old)) {
            let tag = (key ^ self.salt) >> KEY_SHIFT << KEY_SHIFT
                | (self.age % AGES) << PRIORITY_BITS
                | priority.min(TOP_PRIORITY);
            slot[0].store(tag ^ data, Relaxed);
            slot[1].store(data, Relaxed);
        }
    }

    /// Thousandths of the table that this search has written, going by a sample.
    pub fn per_mille_full(&self) -> u32 {
        let sample = self.buckets[..250].iter().flatten().map(read);
        sample.filter(|&(tag, data)| data != 0 && self.staleness(tag) == 0).count() as u32
    }

    #[inline(always)]
    fn matches(&self, tag: u64, key: u64) -> bool {
        (tag ^ key ^ self.salt) >> KEY_SHIFT == 0
    }

    #[inline(always)]
    fn worth(&self, tag: u64) -> i64 {
        let staleness = self.staleness(tag);
        if staleness >= self.age - self.forgotten {
            return -(1 << 16);
        }
        (tag & TOP_PRIORITY) as i64 - PRIORITY_PER_AGE * staleness as i64
    }

    /// How many searches ago the entry was written.
    #[inline(always)]
    fn staleness(&self, tag: u64) -> u64 {
        self.age.wrapping_sub(tag >> PRIORITY_BITS) % AGES
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let spread = u128::from(key.rotate_right(KEY_SHIFT)) * self.buckets.len() as u128;
        &self.buckets[(spread >> 64) as usize]
    }
}

/// The slot's tag and data.
#[inline(always)]
fn read(slot: &Slot) -> (u64, u64) {
    let data = slot[1].load(Relaxed);
    (slot[0].load(Relaxed) ^ data, data)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Overfills the table, and returns which keys it kept.
    fn fill(table: &mut HashTable, first_key: u64) -> Vec<bool> {
        let keys = || (first_key..first_key + 100_000).map(|key| scramble(scramble(key)));
        table.begin_search();
        keys().for_each(|key| table.store(key, |_| Some(Stored { data: key, priority: key % 9 })));
        keys()
            .map(|key| table.probe(key).inspect(|&data| assert_eq!(data, key)).is_some())
            .collect()
    }

    #[test]
    fn a_cleared_table_acts_as_a_new_one_however_old_it_is() {
        let expected = fill(&mut HashTable::new(1).unwrap(), 1);
        let mut table = HashTable::new(1).unwrap();
        for searches in [0, 1, AGES / 2 - 3, AGES - 2, AGES - 1, AGES] {
            fill(&mut table, 50_000);
            (0..searches).for_each(|_| table.begin_search());
            table.clear();
            assert_eq!(table.probe(scramble(scramble(149_999))), None);
            assert!(fill(&mut table, 1) == expected, "after {searches} searches");
        }
    }

    #[test]
    fn keys_that_differ_in_one_bit_do_not_match() {
        let mut table = HashTable::new(4).unwrap();
        table.begin_search();
        let key = scramble(7);
        table.store(key, |_| Some(Stored { data: 1, priority: 0 }));
        assert_eq!(table.probe(key), Some(1));
        assert!((0..64).all(|bit| table.probe(key ^ 1 << bit).is_none()));
    }
}
