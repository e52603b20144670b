//! What one search leaves for the next: the transposition table, and each thread's histories.

use crate::memory::{self, OutOfMemory};
use crate::search::table::Table;
use crate::search::worker::Histories;

pub(super) struct Tables {
    pub transpositions: Table,
    /// One for each thread.
    pub histories: Vec<Histories>,
}

impl Tables {
    pub fn new(megabytes: usize) -> Result<Tables, OutOfMemory> {
        Ok(Tables { transpositions: Table::new(megabytes)?, histories: bytemuck::zeroed_vec(1) })
    }

    pub fn clear(&mut self) {
        self.transpositions.clear();
        bytemuck::fill_zeroes(&mut self.histories);
    }

    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        let table = Table::new(megabytes)?;
        if table.size() > self.transpositions.size() {
            memory::check_room_for(self.threads())?;
        }
        self.transpositions = table;
        Ok(())
    }

    pub fn threads(&self) -> usize {
        self.histories.len()
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), OutOfMemory> {
        if threads > self.threads() {
            memory::check_room_for(threads)?;
        }
        self.histories.resize_with(threads, bytemuck::Zeroable::zeroed);
        Ok(())
    }
}
