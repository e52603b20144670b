//! `ninefold-train` makes Ninefold's network from nothing. `docs/training.md` is its manual.
//!
//! It is a library only so that its files can be fuzzed, and may change in any release.

mod augment;
mod book;
mod calibrate;
mod checkpoint;
mod descent;
mod export;
mod fit;
pub mod fuzzing;
mod games;
mod generations;
mod guide;
mod label;
mod model;
mod optimiser;
mod parameters;
mod rollout;
mod samples;
mod selfplay;
mod storage;

use std::process::ExitCode;

use clap::Parser;

/// Makes Ninefold's network by self-play.
#[derive(Parser)]
#[command(version)]
enum Command {
    Run(generations::Generations),
    Selfplay(selfplay::Selfplay),
    Fit(fit::Fit),
    Guide(guide::TrainGuide),
    Book(book::GrowBook),
    Calibrate(calibrate::Calibrate),
    Export(export::Export),
}

/// Runs the program on this process's arguments.
pub fn run() -> ExitCode {
    ninefold_shared::exit_code(match Command::parse() {
        Command::Run(generations) => generations.run(),
        Command::Selfplay(selfplay) => selfplay.run(),
        Command::Fit(fit) => fit.run(),
        Command::Guide(guide) => guide.run(),
        Command::Book(book) => book.run(),
        Command::Calibrate(calibrate) => calibrate.run(),
        Command::Export(export) => export.run(),
    })
}
