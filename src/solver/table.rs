//! The solver's table. An entry is two atomic words, the first masked by the second, so that one
//! torn between threads fails its key check.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::proof_numbers::ProofNumbers;
use crate::memory::prefetch;

type Slot = [AtomicU64; 2];
type Bucket = [Slot; 4];

/// The low bits of the first word say how much work went into the entry. The rest is the key.
const WORK_MASK: u64 = 63;

#[derive(Clone, Copy)]
pub(super) struct Table<'a>(&'a [Bucket]);

impl<'a> Table<'a> {
    pub fn new(slots: &'a [Slot]) -> Table<'a> {
        Table(slots.as_chunks().0)
    }

    pub fn prefetch(self, key: u64) {
        prefetch(self.bucket(key));
    }

    pub fn probe(self, key: u64) -> Option<ProofNumbers> {
        self.bucket(key)
            .iter()
            .map(read)
            .find(|&(tag, _)| (tag ^ key) <= WORK_MASK && tag != 0)
            .map(|(_, numbers)| numbers)
    }

    /// Replaces the same position, or else the entry that would be cheapest to work out again.
    #[inline(always)]
    pub fn store(self, key: u64, numbers: ProofNumbers, nodes: u64) {
        let mut work = u64::from((nodes | 2).ilog2());
        let (mut victim, mut least_work) = (0, u64::MAX);
        let bucket = self.bucket(key);
        for (index, (tag, old)) in bucket.iter().map(read).enumerate() {
            if tag ^ key <= WORK_MASK {
                // Another thread may have finished what this one gave up on.
                if old.is_known() && tag != 0 {
                    return;
                }
                (victim, work) = (index, work.max(tag & WORK_MASK));
                break;
            } else if tag & WORK_MASK < least_work {
                (victim, least_work) = (index, tag & WORK_MASK);
            }
        }
        let data = u64::from(numbers.proof.to_bits()) << 32 | u64::from(numbers.disproof.to_bits());
        bucket[victim][0].store((key & !WORK_MASK | work) ^ data, Relaxed);
        bucket[victim][1].store(data, Relaxed);
    }

    /// The key is turned so that the bits that the entry drops still choose the bucket.
    fn bucket(self, key: u64) -> &'a Bucket {
        &self.0[((u128::from(key.rotate_right(6)) * self.0.len() as u128) >> 64) as usize]
    }
}

fn read(slot: &Slot) -> (u64, ProofNumbers) {
    let data = slot[1].load(Relaxed);
    let numbers = ProofNumbers {
        proof: f32::from_bits((data >> 32) as u32),
        disproof: f32::from_bits(data as u32),
    };
    (slot[0].load(Relaxed) ^ data, numbers)
}

/// One thread's latest entries. Most transpositions are near in time, and this stays in the
/// processor's cache where the table does not.
pub(super) struct Recent(Box<[(u64, [f32; 2])]>);

impl Recent {
    const LEN: usize = 1 << 15;

    pub fn new() -> Recent {
        Recent(vec![(0, [0.0; 2]); Recent::LEN].into())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.0[key as usize % Recent::LEN]);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<ProofNumbers> {
        let (stored, [proof, disproof]) = self.0[key as usize % Recent::LEN];
        (stored == key && proof + disproof > 0.0).then_some(ProofNumbers { proof, disproof })
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, numbers: ProofNumbers) {
        self.0[key as usize % Recent::LEN] = (key, [numbers.proof, numbers.disproof]);
    }
}
