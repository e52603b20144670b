//! Printing results and ending, in a way that suits pipes.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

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

/// `text` with escapes in place of the characters that a terminal would obey and not show.
pub fn printable(text: &str) -> String {
    let show = |char: char| {
        if is_command(char) { char.escape_default().to_string() } else { char.to_string() }
    };
    text.chars().map(show).collect()
}

/// Prints `value` as one line of JSON, with escapes where [`printable`] would have them.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let show = |char: char| {
        if is_command(char) { format!("\\u{:04x}", u32::from(char)) } else { char.to_string() }
    };
    print(serde_json::to_string(value)?.chars().map(show).collect::<String>())
}

/// Control characters, and those that reverse the direction of the text after them.
fn is_command(char: char) -> bool {
    char.is_control() || matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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
