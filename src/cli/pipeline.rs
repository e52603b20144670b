//! What the filtering commands share: positions in, one answer each out, in order.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};
use crossbeam_channel::{Sender, bounded};
use serde_json::json;

use super::complain;
use crate::notation::lines::read_text;
use crate::notation::pgn::Games;
use crate::notation::{ParseError, Record};

/// How far each worker may run ahead of the output.
const BACKLOG_PER_WORKER: usize = 16;

#[derive(clap::Args)]
pub(super) struct Source {
    /// One a line: a FEN, an ultimattt or utttai string, or a move list. Or PGN [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// Reads this one position in place of a file
    #[arg(short, long, value_name = "TEXT", conflicts_with = "file")]
    position: Option<String>,
}

/// A game or position, with the number of the line where it starts.
type Item = Result<(usize, Result<Record, ParseError>)>;

impl Source {
    /// Whether the only input would be a person typing.
    pub fn is_terminal(&self) -> bool {
        self.is_unnamed() && io::stdin().is_terminal()
    }

    pub fn is_unnamed(&self) -> bool {
        self.file.is_none() && self.position.is_none()
    }

    pub fn read(&self) -> Result<impl Iterator<Item = Item> + Send + use<>> {
        let file = self.file.as_ref().filter(|path| path.as_os_str() != "-");
        let name = file.map_or("standard input".to_owned(), |path| path.display().to_string());
        let context = move || format!("cannot read {name}");
        let reader: Box<dyn Read + Send> = match (&self.position, file) {
            (Some(text), _) => Box::new(io::Cursor::new(text.clone())),
            (_, Some(path)) => Box::new(File::open(path).with_context(&context)?),
            _ => Box::new(io::stdin()),
        };
        Ok(Games::new(read_text(reader)).map(move |item| item.with_context(&context)))
    }
}

/// Where a bad line is reported. Standard error always gets it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Errors {
    OnlyStderr,
    /// A JSON object takes the answer's place.
    AlsoAsJson,
}

type Answer = Result<String, ParseError>;

/// Prints what `answer` makes of each item. A bad item fails the run, but does not end it.
pub(super) fn run(
    items: impl Iterator<Item = Item>,
    errors: Errors,
    mut answer: impl FnMut(Record) -> Answer,
) -> Result<ExitCode> {
    print_all(
        items.map(|item| item.map(|(line, record)| (line, record.and_then(&mut answer)))),
        errors,
    )
}

/// Like `run`, with a thread for each of `workers`.
pub(super) fn run_parallel(
    items: impl Iterator<Item = Item> + Send + 'static,
    errors: Errors,
    workers: Vec<impl FnMut(Record) -> Answer + Send + 'static>,
) -> Result<ExitCode> {
    let (job_sender, jobs) = bounded::<(Result<Record, ParseError>, Sender<Answer>)>(workers.len());
    let (promise_sender, promises) = bounded(workers.len() * BACKLOG_PER_WORKER);
    // The threads are not joined: if the output closes, the program must not wait for them.
    for mut answer in workers {
        let jobs = jobs.clone();
        thread::Builder::new().spawn(move || {
            jobs.iter().try_for_each(|(record, reply)| reply.send(record.and_then(&mut answer)))
        })?;
    }
    thread::Builder::new().spawn(move || {
        items
            .map(|item| {
                let (line, record) = item?;
                let (reply, promise) = bounded(1);
                job_sender.send((record, reply))?;
                Ok((line, promise))
            })
            .try_for_each(|promise: Result<_>| promise_sender.send(promise).ok())
    })?;
    print_all(
        promises.iter().map(|item| item.and_then(|(line, promise)| Ok((line, promise.recv()?)))),
        errors,
    )
}

fn print_all(
    answers: impl Iterator<Item = Result<(usize, Answer)>>,
    errors: Errors,
) -> Result<ExitCode> {
    let mut stdout = io::stdout().lock();
    let mut code = ExitCode::SUCCESS;
    for item in answers {
        match item? {
            (_, Ok(text)) => writeln!(stdout, "{text}")?,
            (line, Err(cause)) => {
                code = ExitCode::FAILURE;
                complain(format_args!("line {line}: {cause}"));
                if errors == Errors::AlsoAsJson {
                    writeln!(stdout, "{}", json!({ "line": line, "error": cause.to_string() }))?;
                }
            }
        }
    }
    Ok(code)
}
