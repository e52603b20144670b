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
use crate::game::Position;
use crate::notation::{Entry, json};
use crate::search::{Limits, Searcher, Signals};
use crate::solver::Value;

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
        let (start, signals) = (Instant::now(), Signals::default());
        // A log gets a line less often than a person does.
        let interval = Duration::from_secs(if io::stderr().is_terminal() { 2 } else { 10 });
        let mut last_note = start;
        let mut note = |nodes: u64| {
            if last_note.elapsed() >= interval {
                last_note = Instant::now();
                let time = start.elapsed();
                complain(format_args!("solving {position}: {nodes} nodes in {time:.0?}"));
            }
        };
        let limits = Limits { move_time: self.time, nodes: self.nodes, ..Limits::default() };
        let solution = searcher.solve_with(position, &limits, &signals, |nodes, _| note(nodes));
        let moves = self.all_moves.then(|| {
            let rest = limits.less(solution.nodes, start.elapsed());
            searcher
                .solve_moves_with(position, &rest, &signals, |more, _| note(solution.nodes + more))
        });
        let nodes = solution.nodes + moves.iter().flatten().map(|(_, one)| one.nodes).sum::<u64>();
        let mut object = json!({
            "fen": position.to_string(),
            "value": Value::name(solution.value),
            "bestmove": solution.best_move.map(|square| square.to_string()),
            "nodes": nodes,
            "ms": start.elapsed().as_millis() as u64,
        });
        if let Some(moves) = moves {
            let values =
                moves.iter().map(|(square, one)| (square.to_string(), Value::name(one.value)));
            object["moves"] = values.collect();
        }
        object
    }
}
