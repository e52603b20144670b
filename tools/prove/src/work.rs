//! `ninefold-prove work`

use std::path::PathBuf;

use anyhow::Result;
use ninefold_shared::{Progress, Shard};

use crate::folder::Folder;
use crate::worker::{Memory, Worker};

/// Does the jobs that `run --hand-out` listed, on one core
#[derive(clap::Args)]
pub struct Work {
    /// The proof's folder, or a copy of its jobs.jsonl in another
    folder: PathBuf,
    /// Does only part I of N, for one of N workers
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    memory: Memory,
}

impl Work {
    pub fn run(&self) -> Result<()> {
        let folder = Folder(&self.folder);
        let orders = folder.orders(|index| self.shard.owns(index))?;
        if orders.is_empty() {
            return Ok(());
        }
        let mut worker = Worker::new(self.memory)?;
        let progress = Progress::new("jobs", 0, orders.len() as u64);
        for order in orders {
            if !folder.is_done(&order.job) {
                folder.store(&worker.work(&order)?)?;
            }
            progress.advance(1, String::new());
        }
        Ok(())
    }
}
