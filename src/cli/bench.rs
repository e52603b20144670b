//! `ninefold bench`

use std::io::{self, Write};

use anyhow::Result;

use super::flags::EngineFlags;
use crate::protocol::ugi::reply;
use crate::search::bench;

/// Times a fixed set of searches. With one thread, the node count is the same on every machine
#[derive(clap::Args)]
pub(super) struct Bench {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = bench::DEFAULT_DEPTH)]
    depth: u32,
}

impl Bench {
    pub fn run(self, flags: &EngineFlags) -> Result<()> {
        let bench = bench::run(&mut flags.analyst()?, self.depth);
        Ok(writeln!(io::stdout(), "{}", reply::bench(&bench).join("\n"))?)
    }
}
