//! `ninefold perft`

use std::process::ExitCode;

use anyhow::Result;

use super::pipeline::{self, Errors, Source};
use crate::game::perft;
use crate::notation::Record;

/// Counts the move sequences of one length from each position, or from the start if none is given
#[derive(clap::Args)]
pub(super) struct Perft {
    /// The length, in plies
    depth: u32,
    #[command(flatten)]
    source: Source,
}

impl Perft {
    pub fn run(self) -> Result<ExitCode> {
        let mut items = self
            .source
            .read()?
            .take(if self.source.is_terminal() { 0 } else { usize::MAX })
            .peekable();
        let start = (self.source.is_unnamed() && items.peek().is_none())
            .then(|| Ok((1, Ok(Record::default()))));
        pipeline::run(items.chain(start), Errors::OnlyStderr, |record| {
            Ok(perft(&record.end(), self.depth, &|| false).unwrap_or_default().to_string())
        })
    }
}
