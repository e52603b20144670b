//! `ninefold analyse`

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};

use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Positions;
use crate::eval::Wdl;
use crate::game::{Position, Rules};
use crate::notation::{Entry, diagram, json, results};
use crate::protocol::ugi::reply;
use crate::search::{Evaluation, Limits, Line, Report, ScoreBound, Searcher};
use crate::solver;

const MOVES_IN_TABLE: usize = 8;

/// Searches each position, and prints one JSON object a line, or a table on a terminal
#[derive(clap::Args)]
pub(super) struct Analyse {
    #[command(flatten)]
    positions: Positions,
    /// Searches this many plies deep [default: 14 and a proof of an endgame, if there is no other limit]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Searches this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Searches for this long
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Gives this many of the best moves, under `lines`
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=81))]
    multipv: Option<u8>,
    /// Searches this many positions at once
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    jobs: u16,
    /// Prints JSON even on a terminal
    #[arg(long)]
    json: bool,
    /// Prints the table even into a pipe
    #[arg(long, conflicts_with = "json")]
    table: bool,
}

impl Analyse {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        let as_table = self.table || (!self.json && io::stdout().is_terminal());
        let items = self.positions.read(flags)?;
        let mut workers = Vec::new();
        for _ in 0..self.jobs {
            let (mut searcher, _) = flags.searcher()?;
            searcher.set_contempt(0);
            searcher.set_own_book(false);
            searcher.set_multi_pv(self.multipv.map_or(1, usize::from));
            searcher.set_distinct_moves(as_table);
            let (limits, with_lines) = (self.limits(), self.multipv.is_some());
            workers.push(move |entry: Entry| {
                let (position, rules) = (entry.record.end(), entry.record.rules()?);
                searcher.set_rules(rules);
                searcher.new_game();
                let report = searcher.search(&position, &limits);
                Ok(if as_table {
                    table_rows(&position, rules, &report)
                } else {
                    let object = object(&position, rules, &report, &searcher, with_lines);
                    json::line(&entry.with_all_fields(object))
                })
            });
        }
        if as_table {
            writeln!(io::stdout(), "move    score   win  draw  loss  depth       nodes  line")?;
        }
        pipeline::run_parallel(
            items,
            if as_table { Errors::OnlyStderr } else { Errors::AlsoAsJson },
            workers,
        )
    }

    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        let limits =
            Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        if limits == Limits::default() { Limits::quick_analysis() } else { limits }
    }
}

fn object(
    position: &Position,
    rules: Rules,
    report: &Report,
    searcher: &Searcher,
    with_lines: bool,
) -> Value {
    let best = report.lines.first();
    let (evaluation, wdl) =
        best.map_or_else(|| searcher.evaluate(position), |line| (line.evaluation, line.wdl));
    let mut object = json!({
        "fen": position.to_string(),
        "bestmove": report.best_move().map(|square| square.to_string()),
        "score": score(evaluation),
        "bound": best.and_then(|line| line.bound).map(ScoreBound::name),
        "wdl": wdl.per_mille(),
        "proven": proven(wdl),
        "pv": best.map(moves).unwrap_or_default(),
        "depth": best.map_or(0, |line| line.depth),
        "nodes": report.nodes,
    });
    if let Some(outcome) = position.outcome(rules) {
        object["result"] = results::name(outcome).into();
    }
    if with_lines {
        let line = |line: &Line| {
            json!({
                "move": line.moves[0].to_string(),
                "score": score(line.evaluation),
                "bound": line.bound.map(ScoreBound::name),
                "wdl": line.wdl.per_mille(),
                "proven": proven(line.wdl),
                "pv": moves(line),
                "depth": line.depth,
            })
        };
        object["lines"] = report.lines.iter().map(line).collect();
    }
    object
}

fn proven(wdl: Wdl) -> Option<String> {
    solver::Value::proven_by(wdl).map(|value| value.to_string())
}

fn moves(line: &Line) -> Vec<String> {
    line.moves.iter().map(ToString::to_string).collect()
}

fn score(evaluation: Evaluation) -> Value {
    match evaluation {
        Evaluation::Centipawns(cp) => json!({ "cp": cp }),
        Evaluation::Win(plies) => json!({ "mate": plies }),
        Evaluation::Loss(plies) => json!({ "mate": -i64::from(plies) }),
    }
}

fn table_rows(position: &Position, rules: Rules, report: &Report) -> String {
    let mut rows = format!("\n{position}");
    if position.is_over() {
        rows += &format!("\n{}", diagram::status(position, rules));
    }
    for line in &report.lines {
        let score = match line.evaluation {
            Evaluation::Centipawns(_) if line.proven().is_some() => "draw".to_owned(),
            Evaluation::Centipawns(cp) => match line.bound {
                Some(ScoreBound::Lower) => format!(">= {cp:+}"),
                Some(ScoreBound::Upper) => format!("<= {cp:+}"),
                None => format!("{cp:+}"),
            },
            Evaluation::Win(plies) => format!("win {plies}"),
            Evaluation::Loss(plies) => format!("loss {plies}"),
        };
        let most = if line.proven().is_some() { 100.0 } else { 99.0 };
        let [win, draw, loss] =
            [line.wdl.win, line.wdl.draw, line.wdl.loss].map(|chance| (chance * 100.0).min(most));
        rows += &format!(
            "\n{}   {score:>8} {win:>4.0}% {draw:>4.0}% {loss:>4.0}% {:>6} {:>11}  {}",
            line.moves[0],
            line.depth,
            report.nodes,
            reply::spaced(line.moves.iter().take(MOVES_IN_TABLE)),
        );
    }
    rows
}
