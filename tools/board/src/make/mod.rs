//! The commands that make the data which is built into the page.

mod openings;
mod puzzles;

use anyhow::Result;
use clap::Subcommand;

const HASH_MEGABYTES: usize = 16;

#[derive(Subcommand)]
pub enum Command {
    /// Prints puzzles from self-play as JSON, as in web/data/puzzles.json
    Puzzles {
        #[arg(long, value_name = "N", default_value_t = 500)]
        count: usize,
        /// Another seed gives other games
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Prints an analysis of the first moves as JSON, as in web/data/openings.json
    Openings {
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=6))]
        plies: u8,
        /// The search of each position at the last ply
        #[arg(long, value_name = "N", default_value_t = 100_000)]
        nodes: u64,
    },
}

impl Command {
    /// Each entry has a line of its own, so that a change to the file can be read.
    pub fn run(self) -> Result<()> {
        let (open, entries, close) = match self {
            Command::Puzzles { count, seed } => ('[', puzzles::make(count, seed)?, ']'),
            Command::Openings { plies, nodes } => ('{', openings::make(plies.into(), nodes)?, '}'),
        };
        ninefold_shared::print(format_args!("{open}\n{}\n{close}", entries.join(",\n")))?;
        Ok(())
    }
}
