//! `ninefold review`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::complaints::complain;
use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Source;
use crate::game::Player;
use crate::notation::{Entry, ParseError, Record, quote};
use crate::review::render::{graph, json, pgn, text};
use crate::review::{self, Summary, player_name};
use crate::search::Searcher;

/// Judges each move of each game, and sums up each player's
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
    /// Reviews only the games of this player. One with no name is X or O
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Prints only the summary for each player, as text or JSON
    #[arg(long)]
    summary: bool,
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

/// What has become of the games so far.
#[derive(Default)]
struct Progress {
    summary: Summary,
    reviewed: u64,
    /// The games that `--player` did not play in.
    left_out: u64,
}

impl Review {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        ensure!(
            !self.summary || matches!(self.format, Format::Text | Format::Json),
            "--summary needs --format text or json"
        );
        let items = self.source.read(flags)?;
        let (mut searcher, mut progress) = (flags.analyst()?, Progress::default());
        let errors =
            if self.format == Format::Json { Errors::AlsoAsJson } else { Errors::OnlyStderr };
        let code =
            pipeline::run(items, errors, |entry| self.answer(entry, &mut searcher, &mut progress))?;

        let Progress { summary, reviewed, left_out } = progress;
        if let Some(player) = self.player.as_deref().map(quote) {
            ensure!(reviewed > 0, "no game was played by {player}; --summary lists the players");
            if left_out > 0 {
                complain(format_args!("games left out, since {player} is not in them: {left_out}"));
            }
        }
        // A reader of JSON lines takes each one for a game, so they get no summary unasked.
        let lines = match self.format {
            Format::Json if self.summary => json::summary(&summary),
            Format::Text if self.summary || self.player.is_some() || reviewed > 1 => {
                text::summary(&summary)
            }
            _ => Vec::new(),
        };
        lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?;
        Ok(code)
    }

    fn answer(
        &self,
        entry: Entry,
        searcher: &mut Searcher,
        progress: &mut Progress,
    ) -> Result<String, ParseError> {
        let record = &entry.record;
        let sides = self.chosen_sides(record);
        if sides.is_empty() {
            progress.left_out += 1;
            return Ok(String::new());
        }
        if record.moves.is_empty() {
            return Err(ParseError::new("there is no move to review"));
        }
        let rules = record.rules()?;
        searcher.set_rules(rules);
        let moves = searcher.review(record, self.nodes);
        progress.reviewed += 1;
        if self.summary || self.format == Format::Text {
            sides.into_iter().for_each(|side| progress.summary.add(record, side, &moves));
        }
        Ok(match self.format {
            _ if self.summary => String::new(),
            Format::Text => text::game(record, rules, &moves),
            Format::Json => json::game(&entry, rules, &moves),
            Format::Pgn => pgn::game(entry.record, rules, &moves),
            Format::Svg => graph::draw(&moves),
        })
    }

    fn chosen_sides(&self, record: &Record) -> Vec<Player> {
        let is_chosen = |side: &Player| {
            let name = player_name(record, *side).to_lowercase();
            self.player.as_ref().is_none_or(|player| player.trim().to_lowercase() == name)
        };
        Player::BOTH.into_iter().filter(is_chosen).collect()
    }
}
