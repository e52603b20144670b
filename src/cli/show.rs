//! `ninefold show`

use std::process::ExitCode;

use anyhow::Result;

use super::flags::EngineFlags;
use super::pipeline::{self, Errors, Source};
use crate::notation::{diagram, svg};

/// Draws each position
#[derive(clap::Args)]
pub(super) struct Show {
    #[command(flatten)]
    source: Source,
    /// Prints an SVG image, one a line, in place of text
    #[arg(long)]
    svg: bool,
}

impl Show {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        pipeline::run(self.source.read()?, Errors::OnlyStderr, |record| {
            let position = record.end();
            Ok(if self.svg {
                svg::draw(&position)
            } else {
                diagram::captioned(&position, flags.rules_for(&record)?).join("\n") + "\n"
            })
        })
    }
}
