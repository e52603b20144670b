//! `ninefold-prove` makes large proofs in jobs, and checks them. `docs/proofs.md` is its manual.

mod certify;
mod check;
mod estimate;
mod folder;
mod job;
mod json;
mod run;
mod subject;
mod tree;
mod work;
mod worker;

use std::process::ExitCode;

use clap::Parser;

/// Proves positions that are too large for one solve, and checks the proofs.
#[derive(Parser)]
#[command(version)]
enum Command {
    Estimate(estimate::Estimate),
    Run(run::Run),
    Work(work::Work),
    Check(check::Check),
}

fn main() -> ExitCode {
    ninefold_shared::exit_code(match Command::parse() {
        Command::Estimate(estimate) => estimate.run(),
        Command::Run(run) => run.run(),
        Command::Work(work) => work.run(),
        Command::Check(check) => check.run(),
    })
}
