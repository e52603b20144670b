//! The command line.

mod analyse;
mod bench;
mod complaints;
mod convert;
mod flags;
mod openings;
mod perft;
mod pipeline;
mod play;
mod review;
mod show;
mod solve;
mod source;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::memory;
use crate::protocol::stdio::{self, Dialect};
use complaints::complain;
use flags::EngineFlags;

/// An Ultimate Tic-Tac-Toe engine.
///
/// With no command it plays on standard input and output, in UGI, UCI or an arena's dialect.
/// Type `help` there to see what it understands.
#[derive(Parser)]
#[command(name = "ninefold", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The dialect to speak [default: the one that the first line is in]
    #[arg(long, value_name = "DIALECT", ignore_case = true)]
    protocol: Option<Dialect>,
    /// Appends the log to FILE, with the whole dialogue
    #[arg(long, value_name = "FILE", global = true)]
    log_file: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Subcommand)]
enum Command {
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Analyse),
    Solve(solve::Solve),
    Review(review::Review),
    Openings(openings::Openings),
    Play(play::Play),
    Convert(convert::Convert),
    Show(show::Show),
    Perft(perft::Perft),
    Bench(bench::Bench),
    /// Prints a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `ninefold` program on this process's arguments and standard streams.
pub fn run() -> ExitCode {
    memory::share_one_heap();
    match Arguments::parse().run() {
        Ok(code) => code,
        // Whoever was reading has gone, and wants nothing more.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            complain(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

impl Arguments {
    fn run(self) -> Result<ExitCode> {
        start_logging(self.log_file.as_deref())?;
        let flags = &self.engine;
        match self.command {
            Some(Command::Analyse(analyse)) => return analyse.run(flags),
            Some(Command::Solve(solve)) => return solve.run(flags),
            Some(Command::Review(review)) => return review.run(flags),
            Some(Command::Openings(openings)) => return openings.run(flags),
            Some(Command::Play(play)) => play.run(flags)?,
            Some(Command::Convert(convert)) => return convert.run(flags),
            Some(Command::Show(show)) => return show.run(flags),
            Some(Command::Perft(perft)) => return perft.run(flags),
            Some(Command::Bench(bench)) => bench.run(flags)?,
            Some(Command::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "ninefold", &mut script);
                io::stdout().write_all(&script)?;
            }
            None => {
                let (searcher, options) = flags.searcher()?;
                stdio::serve(searcher, options, self.protocol, flags.rules.is_some())?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn start_logging(file: Option<&Path>) -> Result<()> {
    let mut logger =
        env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn"));
    if let Some(path) = file {
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot open the log file {}", path.display()))?;
        logger
            .filter_module("ninefold", log::LevelFilter::Debug)
            .format_timestamp_millis()
            .format_target(false);
        logger.target(env_logger::Target::Pipe(Box::new(file)));
    }
    Ok(logger.try_init()?)
}

fn is_closed_pipe(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset)
}
