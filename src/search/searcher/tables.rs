//! What one search leaves for the next: the hash table, and each thread's own data.

use crate::hash_table::HashTable;
use crate::memory::{self, OutOfMemory};
use crate::search::worker::ThreadData;
use crate::solver::Recent;

pub(super) struct Tables {
    pub hash: HashTable,
    /// One for each thread.
    pub thread_data: Vec<ThreadData>,
    /// The first thread's cache in front of the solver's entries.
    pub recent_proofs: Box<Recent>,
    /// Whether the last call was to solve, and not to search.
    was_solving: bool,
}

impl Tables {
    pub fn new(megabytes: usize) -> Result<Tables, OutOfMemory> {
        let (hash, thread_data) = (HashTable::new(megabytes)?, bytemuck::zeroed_vec(1));
        Ok(Tables { hash, thread_data, recent_proofs: Recent::new(), was_solving: false })
    }

    pub fn clear(&mut self) {
        self.hash.clear();
        self.recent_proofs.clear();
        self.was_solving = false;
        bytemuck::fill_zeroes(&mut self.thread_data);
    }

    /// Searching and solving each start with an empty table, so neither changes the other's result.
    pub fn begin_search(&mut self) {
        if std::mem::take(&mut self.was_solving) {
            self.forget();
        }
        self.hash.begin_search();
    }

    /// Solves in a row count as one search, since a proof is worth no less for being old.
    pub fn begin_solve(&mut self) {
        if !std::mem::replace(&mut self.was_solving, true) {
            self.forget();
            self.hash.begin_search();
        }
    }

    fn forget(&mut self) {
        self.hash.forget();
        self.recent_proofs.clear();
        self.thread_data.iter_mut().for_each(ThreadData::forget_entries);
    }

    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        let hash = HashTable::new(megabytes)?;
        if hash.size() > self.hash.size() {
            memory::check_room_for(self.threads())?;
        }
        (self.hash, self.was_solving) = (hash, false);
        self.forget();
        Ok(())
    }

    pub fn threads(&self) -> usize {
        self.thread_data.len()
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), OutOfMemory> {
        if threads > self.threads() {
            memory::check_room_for(threads)?;
        }
        self.thread_data = bytemuck::zeroed_vec(threads);
        Ok(())
    }
}
