//! The text of the engine's replies.

use std::fmt::Display;
use std::time::Duration;

use super::command::Query;
use super::flavour::Flavour;
use crate::engine::{Description, Kind, Options, catalogue};
use crate::eval::Wdl;
use crate::game::{Fact, Outcome, Player, Position, Rules, Square};
use crate::notation::{NO_MOVE, diagram};
use crate::openings;
use crate::search::bench::Bench;
use crate::search::{Evaluation, Report, ScoreBound};

pub(super) const HELP: &str = include_str!("help.txt");

pub(crate) fn error(cause: impl Display) -> String {
    format!("info string error {cause}")
}

pub(super) fn handshake(flavour: Flavour, options: &Options) -> Vec<String> {
    let mut lines = vec![
        format!("id name Ninefold {}", env!("CARGO_PKG_VERSION")),
        "id author the Ninefold developers".to_owned(),
    ];
    lines.extend(catalogue(options).iter().map(option));
    lines.push(if flavour == Flavour::Uci { "uciok" } else { "ugiok" }.to_owned());
    lines
}

fn option(description: &Description) -> String {
    let kind = match &description.kind {
        Kind::Spin { value, range, .. } => {
            format!("spin default {value} min {} max {}", range.start(), range.end())
        }
        Kind::Check { value, .. } => format!("check default {value}"),
        Kind::Rules { value } => format!(
            "combo default {value} {}",
            spaced(Rules::ALL.iter().map(|rules| format!("var {rules}")))
        ),
        Kind::File { value, .. } => format!("string default {value}"),
        Kind::Button(_) => "button".to_owned(),
    };
    format!("option name {} type {kind}", description.name)
}

/// One `info` line for each line of play.
pub(super) fn info(report: &Report, flavour: Flavour, show_wdl: bool) -> Vec<String> {
    let lines = (1..).zip(&report.lines).map(|(rank, line): (usize, _)| {
        format!(
            "info depth {} seldepth {} multipv {rank} score {} nodes {} nps {} hashfull {} time {} pv {}",
            line.depth,
            report.selective_depth.max(line.moves.len() as u32),
            score(line.evaluation, line.bound, show_wdl.then_some(line.wdl), flavour),
            report.nodes.max(1),
            nodes_per_second(report.nodes, report.time),
            report.per_mille_full,
            report.time.as_millis(),
            spaced(&line.moves),
        )
    });
    lines.collect()
}

pub(super) fn pulse(nodes: u64, time: Duration) -> String {
    format!("info nodes {nodes} time {}", time.as_millis())
}

fn nodes_per_second(nodes: u64, time: Duration) -> u64 {
    (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64
}

pub(super) fn score(
    evaluation: Evaluation,
    bound: Option<ScoreBound>,
    wdl: Option<Wdl>,
    flavour: Flavour,
) -> String {
    let distance =
        |plies: u32| i64::from(if flavour == Flavour::Uci { plies.div_ceil(2) } else { plies });
    let mut score = match evaluation {
        Evaluation::Centipawns(cp) => format!("cp {cp}"),
        Evaluation::Win(plies) => format!("mate {}", distance(plies)),
        Evaluation::Loss(plies) => format!("mate {}", -distance(plies)),
    };
    score.extend(bound.map(|bound| format!(" {}bound", bound.name())));
    match wdl {
        Some(wdl) => format!("{score} wdl {}", spaced(wdl.per_mille())),
        None => score,
    }
}

pub(super) fn best_move(line: &[Square], with_ponder: bool) -> String {
    match line {
        [] => format!("bestmove {NO_MOVE}"),
        [best, reply, ..] if with_ponder => format!("bestmove {best} ponder {reply}"),
        [best, ..] => format!("bestmove {best}"),
    }
}

/// With no position, the answers are those of a game that is over and has no result.
pub(super) fn response(query: Query, position: Option<&Position>, options: &Options) -> String {
    let answer = match query {
        Query::P1Turn => {
            Some(position.is_some_and(|position| position.side_to_move() == Player::X).to_string())
        }
        Query::GameOver => Some(position.is_none_or(Position::is_over).to_string()),
        Query::Result => position
            .and_then(|position| position.outcome(options.rules))
            .map(|outcome| result(outcome).to_owned()),
        Query::Legal => position
            .filter(|position| !position.is_over())
            .map(|position| spaced(position.legal_moves())),
        Query::Fen => position.map(Position::to_string),
        Query::Boards => position.map(diagram::board_states),
        Query::Openings => position
            .map(|position| openings::json::moves(&options.opening_tree(), position).to_string()),
    };
    format!("response {}", answer.as_deref().unwrap_or("none"))
}

pub(super) fn facts(facts: &[Fact]) -> String {
    if facts.is_empty() {
        "response none".to_owned()
    } else {
        format!("response {}", spaced(facts.iter().map(|fact| fact.name())))
    }
}

pub(crate) fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Player::X) => "p1win",
        Outcome::Win(Player::O) => "p2win",
        Outcome::Draw => "draw",
    }
}

/// The last line has the form that testing frameworks such as OpenBench read.
pub(crate) fn bench(bench: &Bench) -> [String; 2] {
    let speed = bench.nodes as f64 / bench.time.as_secs_f64();
    [format!("simd {}", bench.simd), format!("{} nodes {speed:.0} nps", bench.nodes)]
}

pub(crate) fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(" ")
}
