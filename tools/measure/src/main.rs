//! `ninefold-measure` measures the figures in the docs, and writes them there. It runs on Linux.

mod accuracy;
mod advice;
mod book;
mod lab;
mod packages;
mod page;
mod seat;
mod speed;
mod strength;
mod theory;

use std::num::NonZeroU32;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use ninefold::Rules;

use crate::lab::{Lab, Rival};

/// Measures the figures in the README, docs/performance.md and docs/strategy.md, and writes them there.
#[derive(Parser)]
struct Arguments {
    /// The parts to measure [default: all]
    parts: Vec<Part>,
    /// An opponent. The first should be the last release
    #[arg(long, value_name = "NAME=COMMAND")]
    rival: Vec<Rival>,
    /// Plays this many times as many games
    #[arg(long, value_name = "N", default_value = "1")]
    scale: NonZeroU32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Strength,
    Threads,
    StandardBook,
    CodingameBook,
    NoBook,
    Speed,
    Solver,
    Chances,
    Packages,
    Theory,
    Advice,
}

fn main() -> ExitCode {
    ninefold_shared::exit_code(run(Arguments::parse()))
}

fn run(Arguments { parts, rival, scale }: Arguments) -> Result<()> {
    // That part needs no other program, and so no build.
    if let [Part::Theory] = parts[..] {
        return theory::blocks().iter().try_for_each(page::publish);
    }
    let lab = Lab::new(rival, scale.get())?;
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        let blocks = match part {
            Part::Strength => strength::against_rivals(&lab),
            Part::Threads => strength::two_threads(&lab),
            Part::StandardBook => book::against_a_stronger_opponent(&lab, Rules::Standard),
            Part::CodingameBook => book::against_a_stronger_opponent(&lab, Rules::CodinGame),
            Part::NoBook => book::against_no_book(&lab),
            Part::Speed => speed::measure(&lab),
            Part::Solver => accuracy::solved_positions(&lab),
            Part::Chances => accuracy::chances(&lab),
            Part::Packages => packages::measure(&lab),
            Part::Theory => Ok(theory::blocks()),
            Part::Advice => advice::measure(&lab),
        };
        blocks?.iter().try_for_each(page::publish)?;
    }
    Ok(())
}
