//! `ninefold solve`

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::complaints::complain;
use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Positions;
use crate::game::{Position, Square};
use crate::notation::{Entry, json};
use crate::search::{Limits, Searcher, Signals};
use crate::solver::{Solution, Value};

const DEFAULT_HASH: usize = 64;

/// Proves each position a win, draw or loss, and prints one JSON object a line
#[derive(clap::Args)]
pub(super) struct Solve {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    task: Task,
    /// Solves this many positions at once, each with a table of its own
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    jobs: u16,
}

/// What is asked of each position.
#[derive(Clone, Copy, clap::Args)]
struct Task {
    /// Also gives the value of every legal move
    #[arg(long)]
    all_moves: bool,
    /// Gives up on a position after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Gives up on a position after this many nodes [default: never]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Solve {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        let items = self.positions.read(flags)?;
        let mut workers = Vec::new();
        for _ in 0..self.jobs {
            let mut searcher = flags.analyst()?;
            if flags.hash.is_none() {
                searcher.set_hash(DEFAULT_HASH)?;
            }
            workers.push(move |entry: Entry| {
                searcher.set_rules(entry.record.rules()?);
                searcher.new_game();
                let object = self.task.object(&entry.record.end(), &mut searcher);
                Ok(json::line(&entry.with_all_fields(object)))
            });
        }
        pipeline::run_parallel(items, Errors::AlsoAsJson, workers)
    }
}

impl Task {
    fn object(&self, position: &Position, searcher: &mut Searcher) -> serde_json::Value {
        let (start, mut nodes) = (Instant::now(), 0);
        // A log gets a line less often than a person does.
        let interval = Duration::from_secs(if io::stderr().is_terminal() { 2 } else { 10 });
        let mut last_note = start;
        let mut solve = |only: Option<Square>| -> Solution {
            let limits = Limits {
                move_time: self.time.map(|time| time.saturating_sub(start.elapsed())),
                nodes: self.nodes.map(|most| most.saturating_sub(nodes)),
                search_moves: only.into_iter().collect(),
                ..Limits::default()
            };
            let solution =
                searcher.solve_with(position, &limits, &Signals::default(), |more, _| {
                    if last_note.elapsed() >= interval {
                        last_note = Instant::now();
                        complain(format_args!(
                            "solving {position}: {} nodes in {:.0?}",
                            nodes + more,
                            start.elapsed()
                        ));
                    }
                });
            nodes += solution.nodes;
            solution
        };
        let solution = solve(None);
        let value_of =
            |square: Square| (square.to_string(), Value::name(solve(Some(square)).value));
        let moves = self
            .all_moves
            .then(|| position.legal_moves().map(value_of).collect::<serde_json::Value>());
        let mut object = json!({
            "fen": position.to_string(),
            "value": Value::name(solution.value),
            "bestmove": solution.best_move.map(|square| square.to_string()),
            "nodes": nodes,
            "ms": start.elapsed().as_millis() as u64,
        });
        if let Some(moves) = moves {
            object["moves"] = moves;
        }
        object
    }
}
