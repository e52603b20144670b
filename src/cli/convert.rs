//! `ninefold convert`

use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Positions;
use crate::notation::{NOTATIONS, Notation};

/// Prints each position or game in another notation
#[derive(clap::Args)]
pub(super) struct Convert {
    #[command(flatten)]
    positions: Positions,
    /// The notation to print
    #[arg(long, value_name = "NOTATION", ignore_case = true, default_value = "fen", value_parser = notation())]
    to: Notation,
}

fn notation() -> impl TypedValueParser<Value = Notation> {
    let values = NOTATIONS.map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

impl Convert {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        let items = self.positions.read(flags)?;
        match self.to {
            Notation::Json => pipeline::run(items, Errors::AlsoAsJson, |entry| Ok(entry.to_json())),
            to => pipeline::run(items, Errors::OnlyStderr, |entry| entry.record.write(to)),
        }
    }
}
