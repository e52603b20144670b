//! `ninefold-arena` measures engines against each other. `docs/arena.md` is its manual.

mod engines;
mod game;
mod one_game;
mod openings;
mod pool;
mod rate;
mod records;
mod report;
mod signals;
mod stats;
mod suite;
mod tournament;
mod tune;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Plays Ultimate Tic-Tac-Toe engines against each other, and trusts none of them.
#[derive(Parser)]
#[command(version)]
enum Command {
    Rate(rate::Rate),
    Match(tournament::Tournament),
    Suite(suite::Suite),
    Report(report::Report),
    Game(one_game::OneGame),
    Openings(openings::Generate),
    MakeSuite(suite::MakeSuite),
    Tune(tune::Tune),
    Study(ninefold_study::Study),
    Ladder(rate::Ladder),
}

fn main() -> ExitCode {
    ninefold_shared::exit_code(run(Command::parse()))
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Rate(rate) => rate.run(),
        Command::Match(tournament) => tournament.with_config()?.run(),
        Command::Suite(suite) => suite.run(),
        Command::Report(report) => report.run(),
        Command::Game(game) => game.run(),
        Command::Openings(generate) => generate.run(),
        Command::MakeSuite(make) => make.run(),
        Command::Tune(tune) => tune.run(),
        Command::Study(study) => study.run(),
        Command::Ladder(ladder) => ladder.run(),
    }
}
