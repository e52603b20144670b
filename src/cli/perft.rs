//! `ninefold perft`

use std::process::ExitCode;

use anyhow::Result;

use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Positions;
use crate::game::perft;
use crate::notation::Entry;

/// Counts the move sequences of one length from each position, or from the start if none is given
#[derive(clap::Args)]
pub(super) struct Perft {
    /// The length, in plies
    depth: u32,
    #[command(flatten)]
    positions: Positions,
}

impl Perft {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        let source = &self.positions.source;
        let most = if source.is_terminal() { 0 } else { usize::MAX };
        let mut items = self.positions.read(flags)?.take(most).peekable();
        let start =
            (source.is_unnamed() && items.peek().is_none()).then(|| Ok((1, Ok(Entry::default()))));
        pipeline::run(items.chain(start), Errors::OnlyStderr, |entry| {
            Ok(perft(&entry.record.end(), self.depth, &|| false).unwrap_or_default().to_string())
        })
    }
}
