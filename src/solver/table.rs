//! The solver's entries in the hash table, and each thread's cache in front of it.

use bytemuck::Zeroable;

use super::proof_numbers::ProofNumbers;
use crate::hash_table::{HashTable, Stored};
use crate::memory::prefetch;

#[derive(Clone, Copy)]
pub(super) struct Table<'a>(pub &'a HashTable);

impl Table<'_> {
    pub fn prefetch(self, key: u64) {
        self.0.prefetch(key);
    }

    #[inline(always)]
    pub fn probe(self, key: u64) -> Option<ProofNumbers> {
        self.0.probe(key).map(unpack)
    }

    /// An entry's priority is the logarithm of the `nodes` that it would take to work out again.
    #[inline(always)]
    pub fn store(self, key: u64, numbers: ProofNumbers, nodes: u64) {
        let data = u64::from(numbers.proof.to_bits()) << 32 | u64::from(numbers.disproof.to_bits());
        let priority = u64::from((nodes | 2).ilog2());
        self.0.store(key, |old| match old {
            // Another thread may have finished what this one gave up on.
            Some(old) if unpack(old.data).is_known() => None,
            Some(old) => Some(Stored { data, priority: priority.max(old.priority) }),
            None => Some(Stored { data, priority }),
        });
    }
}

fn unpack(data: u64) -> ProofNumbers {
    let [proof, disproof] = [data >> 32, data].map(|bits| f32::from_bits(bits as u32));
    ProofNumbers { proof, disproof }
}

/// One thread's latest entries. Most transpositions are near in time, and this stays in the
/// processor's cache where the table does not.
#[derive(Zeroable)]
pub(crate) struct Recent([(u64, [f32; 2]); Recent::LEN]);

impl Recent {
    const LEN: usize = 1 << 15;

    pub fn new() -> Box<Recent> {
        bytemuck::zeroed_box()
    }

    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.0[key as usize % Recent::LEN]);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<ProofNumbers> {
        let (stored, [proof, disproof]) = self.0[key as usize % Recent::LEN];
        (stored == key && proof + disproof > 0.0).then_some(ProofNumbers { proof, disproof })
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, numbers: ProofNumbers) {
        self.0[key as usize % Recent::LEN] = (key, [numbers.proof, numbers.disproof]);
    }
}
