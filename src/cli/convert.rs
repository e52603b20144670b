//! `ninefold convert`

use std::process::ExitCode;

use anyhow::Result;

use super::pipeline::{self, Errors, Source};
use crate::notation::{ultimattt, utttai};

/// Prints each position in another notation
#[derive(clap::Args)]
pub(super) struct Convert {
    #[command(flatten)]
    source: Source,
    /// The notation to print
    #[arg(long, value_name = "NOTATION", ignore_case = true, default_value = "fen")]
    to: Notation,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    Fen,
    Ultimattt,
    Utttai,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        pipeline::run(self.source.read()?, Errors::OnlyStderr, |record| {
            let position = record.end();
            Ok(match self.to {
                Notation::Fen => position.to_string(),
                Notation::Ultimattt => ultimattt::write(&position),
                Notation::Utttai => utttai::write(&position),
            })
        })
    }
}
