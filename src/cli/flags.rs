//! Engine options as flags, for callers that cannot send `setoption`.

use std::path::PathBuf;

use anyhow::Result;

use crate::engine::{Options, Setting};
use crate::eval::SimdPath;
use crate::game::Rules;
use crate::notation::ParseError;
use crate::openings::OpeningTree;
use crate::search::{FULL_STRENGTH, Searcher};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Engine options")]
pub(super) struct EngineFlags {
    /// The rule set: standard or codingame [default: standard]
    #[arg(long, global = true)]
    pub rules: Option<Rules>,
    /// Threads for each search [default: 1]
    #[arg(long, global = true, value_name = "N", value_parser = option("Threads"))]
    threads: Option<Setting>,
    /// The size of the transposition table [default: 16, or 64 for solve]
    #[arg(long, global = true, value_name = "MB", value_parser = option("Hash"))]
    pub hash: Option<Setting>,
    /// How hard to play for a win under standard, from 0 to 200 [default: 30]
    #[arg(long, global = true, value_name = "N", value_parser = option("Contempt"))]
    contempt: Option<Setting>,
    /// Whether timed games use the opening book: true or false [default: true]
    #[arg(long, global = true, value_name = "BOOL", value_parser = option("OwnBook"))]
    own_book: Option<Setting>,
    /// An opening tree to use in place of the built-in one for its rule set
    #[arg(long, global = true, value_name = "FILE")]
    book_file: Option<PathBuf>,
    /// The strength of play, from 1 to 10 [default: 10]
    #[arg(long, global = true, value_name = "N", value_parser = option("Level"))]
    pub level: Option<Setting>,
    /// The strength of play as a rating, from 800 to 2500, in place of a level
    #[arg(long, global = true, value_name = "N", value_parser = option("Elo"), conflicts_with = "level")]
    elo: Option<Setting>,
    /// Makes the book and levels 1 to 9 repeat their play [default: 0, which varies it]
    #[arg(long, global = true, value_name = "N", value_parser = option("Seed"))]
    seed: Option<Setting>,
    /// Time kept back from a clock for delays outside the engine [default: 10]
    #[arg(long, global = true, value_name = "MS", value_parser = option("MoveOverhead"))]
    move_overhead: Option<Setting>,
    /// A network to use in place of the built-in one
    #[arg(long, global = true, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// The instruction set: avx512, avx2, neon or portable [default: the fastest here]
    #[arg(long, global = true, value_name = "PATH")]
    simd: Option<SimdPath>,
}

/// Reads a flag's value as the protocol reads the option `name`.
pub(super) fn option(name: &'static str) -> impl Fn(&str) -> Result<Setting, ParseError> + Clone {
    move |value| Setting::parse(name, value)
}

impl EngineFlags {
    /// A searcher for judging and not for play, which no level weakens.
    pub fn analyst(&self) -> Result<Searcher> {
        let (mut searcher, _) = self.searcher()?;
        searcher.set_level(FULL_STRENGTH);
        Ok(searcher)
    }

    pub fn opening_tree(&self) -> Result<Option<OpeningTree>> {
        Ok(self.searcher()?.1.book_file.map(|(_, tree)| tree))
    }

    pub fn searcher(&self) -> Result<(Searcher, Options)> {
        let mut options = Options::default();
        let mut searcher = Searcher::new(options.hash)?;
        let settings = [
            self.rules.map(Setting::Rules),
            self.threads.clone(),
            self.hash.clone(),
            self.contempt.clone(),
            self.own_book.clone(),
            self.book_file.clone().map(|file| Setting::BookFile(Some(file))),
            self.level.clone(),
            self.elo.clone(),
            self.elo.is_some().then_some(Setting::LimitStrength(true)),
            self.seed.clone(),
            self.move_overhead.clone(),
            self.eval_file.clone().map(|file| Setting::EvalFile(Some(file))),
            self.simd.map(Setting::Simd),
        ];
        for setting in settings.into_iter().flatten() {
            options.apply(setting, &mut searcher)?;
        }
        Ok((searcher, options))
    }
}
