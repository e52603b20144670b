//! `ninefold openings`

use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Positions;
use crate::game::{Player, Position};
use crate::notation::{Entry, ParseError, Record, json};
use crate::openings::repertoire::repertoire;
use crate::openings::{self, OpeningTree};
use crate::protocol::ugi::reply::spaced;

const MOVES_IN_TABLE: usize = 12;

/// Lists the moves that opening theory knows in each position, or from the start
#[derive(clap::Args)]
pub(super) struct Openings {
    #[command(flatten)]
    positions: Positions,
    /// Prints one JSON object a line, in place of a table
    #[arg(long)]
    json: bool,
    /// Writes a repertoire as PGN, with the opponent's choices as variations
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// How far the repertoire goes on
    #[arg(long, value_name = "N", default_value_t = 8, requires = "pgn", value_parser = value_parser!(u8).range(1..=81))]
    plies: u8,
    /// Whose repertoire it is: x or o [default: the side to move's]
    #[arg(long, requires = "pgn")]
    side: Option<Player>,
}

impl Openings {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        let own = flags.opening_tree()?;
        let errors = if self.json { Errors::AlsoAsJson } else { Errors::OnlyStderr };
        let answer = |entry: Entry| self.answer(entry, own.as_ref());
        let given = (!self.positions.source.is_terminal()).then(|| self.positions.read(flags));
        let mut items = given.transpose()?.into_iter().flatten().peekable();
        let start = (items.peek().is_none() && !self.positions.source.has_file()).then(|| {
            let mut start = Entry::from(Record::default());
            flags.rules.into_iter().for_each(|rules| start.set_rules(rules));
            Ok((1, Ok(start)))
        });
        pipeline::run(items.chain(start), errors, answer)
    }

    fn answer(&self, entry: Entry, own: Option<&OpeningTree>) -> Result<String, ParseError> {
        let (position, rules) = (entry.record.end(), entry.record.rules()?);
        let tree = own.cloned().unwrap_or_else(|| OpeningTree::built_in(rules));
        if entry.record.tag("Rules").is_some() && tree.rules() != rules {
            let theirs = tree.rules();
            return Err(ParseError::new(format!("the book file is for {theirs}, not {rules}")));
        }
        Ok(if self.pgn {
            let side = self.side.unwrap_or(position.side_to_move());
            repertoire(&tree, entry.record, side, self.plies.into())
                .to_string()
                .trim_end()
                .to_owned()
                + "\n"
        } else if self.json {
            json::line(&entry.with_all_fields(json!({
                "fen": position.to_string(),
                "rules": tree.rules().to_string(),
                "positions": tree.positions(&position),
                "moves": openings::json::moves(&tree, &position),
            })))
        } else {
            table(&tree, &position)
        })
    }
}

fn table(tree: &OpeningTree, position: &Position) -> String {
    let (moves, rules) = (tree.moves(position), tree.rules());
    if moves.is_empty() {
        return format!("{position}\nThis position is outside the opening tree for {rules}.\n");
    }
    let mut rows = format!(
        "{position}\n{} to move under {rules}. A ! marks the only move that holds.\n\
         move  chance   win  draw  loss  positions  main line\n",
        position.side_to_move()
    );
    for known in moves {
        let (chance, wdl) = (100.0 * openings::json::chance(&known), known.wdl);
        let [win, draw, loss] = [wdl.win, wdl.draw, wdl.loss].map(|it| (100.0 * it).min(99.0));
        rows += &format!(
            "{}{}  {chance:>6.1}% {win:>4.0}% {draw:>4.0}% {loss:>4.0}% {:>10}  {}\n",
            known.square,
            if known.is_only_move { '!' } else { ' ' },
            known.positions,
            spaced(known.line.iter().take(MOVES_IN_TABLE)),
        );
    }
    rows
}
