//! What the filtering commands share: positions in, one answer each out, in order.

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use anyhow::Result;
use crossbeam_channel::{Sender, bounded};
use serde_json::json;

use super::complaints::complain;
use super::source::Item;
use crate::notation::{Entry, ParseError};

/// How far each worker may run ahead of the output.
const BACKLOG_PER_WORKER: usize = 16;

/// Where a bad line is reported. Standard error always gets it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Errors {
    OnlyStderr,
    /// A JSON object takes the answer's place.
    AlsoAsJson,
}

/// An empty answer prints nothing.
type Answer = Result<String, ParseError>;

/// Prints what `answer` makes of each item. A bad item fails the run, but does not end it.
pub(super) fn run(
    items: impl Iterator<Item = Item>,
    errors: Errors,
    mut answer: impl FnMut(Entry) -> Answer,
) -> Result<ExitCode> {
    print_all(
        items.map(|item| item.map(|(line, entry)| (line, entry.and_then(&mut answer)))),
        errors,
    )
}

/// Like `run`, with a thread for each of `workers`.
pub(super) fn run_parallel(
    items: impl Iterator<Item = Item> + Send + 'static,
    errors: Errors,
    workers: Vec<impl FnMut(Entry) -> Answer + Send + 'static>,
) -> Result<ExitCode> {
    let (job_sender, jobs) = bounded::<(Result<Entry, ParseError>, Sender<Answer>)>(workers.len());
    let (promise_sender, promises) = bounded(workers.len() * BACKLOG_PER_WORKER);
    // The threads are not joined: if the output closes, the program must not wait for them.
    for mut answer in workers {
        let jobs = jobs.clone();
        thread::Builder::new().spawn(move || {
            jobs.iter().try_for_each(|(entry, reply)| reply.send(entry.and_then(&mut answer)))
        })?;
    }
    thread::Builder::new().spawn(move || {
        items
            .map(|item| {
                let (line, entry) = item?;
                let (reply, promise) = bounded(1);
                job_sender.send((entry, reply))?;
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
            (_, Ok(text)) if text.is_empty() => {}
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
