//! `ninefold show`

use std::process::ExitCode;

use anyhow::Result;

use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Positions;
use crate::notation::diagram;

/// Draws each position
#[derive(clap::Args)]
pub(super) struct Show {
    #[command(flatten)]
    positions: Positions,
    /// Prints an SVG image, one a line, in place of text
    #[arg(long)]
    svg: bool,
}

impl Show {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        pipeline::run(self.positions.read(flags)?, Errors::OnlyStderr, |entry| {
            let position = entry.record.end();
            Ok(if self.svg {
                position.to_svg()
            } else {
                diagram::captioned(&position, entry.record.rules()?).join("\n") + "\n"
            })
        })
    }
}
