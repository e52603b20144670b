//! `ninefold-arena` measures engines against each other. `docs/arena.md` is its manual.

mod entrants;
mod journal;
mod limits;
mod one_game;
mod openings;
mod players;
mod pool;
mod referee;
mod report;
mod schedule;
mod stats;
mod study;
mod tournament;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// Plays Ultimate Tic-Tac-Toe engines against each other, and trusts none of them.
#[derive(Parser)]
#[command(version)]
enum Command {
    Match(tournament::Tournament),
    Report(report::Report),
    Game(one_game::OneGame),
    Openings(openings::Generate),
    Tune(tune::Tune),
    Study(study::Study),
}

fn main() -> ExitCode {
    ninefold_shared::exit_code(match Command::parse() {
        Command::Match(tournament) => tournament.run(),
        Command::Report(report) => report.run(),
        Command::Game(game) => game.run(),
        Command::Openings(generate) => generate.run(),
        Command::Tune(tune) => tune.run(),
        Command::Study(study) => study.run(),
    })
}
