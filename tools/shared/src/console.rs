//! Printing results and ending, in a way that suits pipes.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use ninefold::unstable::printable;

/// Unlike `println!`, it does not panic if the reader has gone.
pub fn print(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed or full.
///
/// A message may hold a user's text, so each line of it is made [`printable`].
pub fn note(text: impl Display) {
    let lines: String = text.to_string().lines().map(|line| printable(line) + "\n").collect();
    drop(io::stderr().write_all(lines.as_bytes()));
}

/// Reports an error on one line. A closed output is none, since its reader wants nothing more.
pub fn exit_code(result: Result<()>) -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
