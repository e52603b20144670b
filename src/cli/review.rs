//! `ninefold review`

use std::process::ExitCode;

use anyhow::Result;

use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Source;
use crate::notation::ParseError;
use crate::review::{self, graph, output};
use crate::search::Signals;

/// Judges each move of each game, given as a move list or PGN
#[derive(clap::Args)]
pub(super) struct Review {
    #[command(flatten)]
    source: Source,
    /// What to print for each game
    #[arg(long, ignore_case = true, default_value = "text")]
    format: Format,
    /// Searches this many positions for each move
    #[arg(long, value_name = "N", default_value_t = review::DEFAULT_NODES)]
    nodes: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A table
    Text,
    /// One object a line
    Json,
    /// The game with comments and glyphs
    Pgn,
    /// A graph of X's chances, one image a line
    Svg,
}

impl Review {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        let items = self.source.read(flags)?;
        let mut searcher = flags.analyst()?;
        let errors =
            if self.format == Format::Json { Errors::AlsoAsJson } else { Errors::OnlyStderr };
        pipeline::run(items, errors, |entry| {
let record = entry.record;
            if record.moves.is_empty() {
                return Err(ParseError::new("there is no move to review"));
            }
            let rules = record.rules()?;
            searcher.set_rules(rules);
            let moves = review::review(
                record.start,
                &Vec::from_iter(record.squares()),
                &mut searcher,
                self.nodes,
                &Signals::default(),
            );
            Ok(match self.format {
                Format::Text => output::text(&record, rules, &moves),
                Format::Json => output::json(&record, rules, &moves),
                Format::Pgn => output::pgn(record, rules, &moves),
                Format::Svg => graph::draw(&moves),
            })
        })
    }
}
