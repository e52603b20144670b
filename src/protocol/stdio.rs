//! Serving standard input and output, with one thread to read and one to search.

use std::{io, thread};

use crossbeam_channel::{Receiver, bounded, never, select};

use super::streams::{Input, Output, inputs};
use super::ugi::Session;
use super::{codingame, riddles};
use crate::engine::{Engine, Options, Setting};
use crate::game::Rules;
use crate::search::Searcher;

/// Lines that may wait for the command loop. Beyond them the pipe holds the caller back.
const READ_AHEAD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Dialect {
    /// UGI and UCI
    #[value(alias = "uci")]
    Ugi,
    /// CodinGame's turns
    #[value(name = "codingame")]
    CodinGame,
    /// Riddles.io and TheAIGames
    #[value(alias = "theaigames")]
    Riddles,
}

impl Dialect {
    fn of_first_line(line: &str) -> Dialect {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        if codingame::parse_pair(line).is_some() {
            Dialect::CodinGame
        } else if first_word.eq_ignore_ascii_case("settings") {
            Dialect::Riddles
        } else {
            Dialect::Ugi
        }
    }
}

/// Serves standard input until it ends. A dialect or rules that the user did not name are inferred.
pub(crate) fn serve(
    mut searcher: Searcher,
    mut options: Options,
    dialect: Option<Dialect>,
    rules_were_given: bool,
) -> io::Result<()> {
    let (lines, output) = (read_stdin()?, io::stdout());
    let Ok(first) = lines.recv() else { return Ok(()) };
    let inferred = || first.line.as_deref().map_or(Dialect::Ugi, Dialect::of_first_line);
    let dialect = dialect.unwrap_or_else(inferred);
    if dialect == Dialect::Ugi {
        let (engine, worker) = Engine::new(searcher, options);
        thread::Builder::new().name("search".to_owned()).spawn(|| worker.run())?;
        return serve_ugi(Session::new(engine, output), &first, &lines);
    }
    let (turns, output) = (std::iter::once(first).chain(lines), Output::new(output));
    if dialect == Dialect::Riddles {
        return riddles::serve(&mut searcher, &options, turns, output);
    }
    if !rules_were_given {
        options.apply(Setting::Rules(Rules::CodinGame), &mut searcher).map_err(io::Error::other)?;
    }
    codingame::serve(&mut searcher, &options, turns, output)
}

fn serve_ugi(mut session: Session, first: &Input, lines: &Receiver<Input>) -> io::Result<()> {
    let (events, no_lines) = (session.events().clone(), never());
    session.receive(first);
    while session.advance()?.is_continue() {
        select! {
            recv(if session.wants_input() { lines } else { &no_lines }) -> input => match input {
                Ok(input) => session.receive(&input),
                Err(_) => session.end_input(),
            },
            recv(events) -> event => {
                session.report(event.map_err(|_| io::Error::other("the search thread died"))?)
            }
        }
    }
    Ok(())
}

/// Starts the reader thread. The channel closes when the input ends.
fn read_stdin() -> io::Result<Receiver<Input>> {
    let (sender, receiver) = bounded(READ_AHEAD);
    let forward = move || inputs(io::stdin().lock()).try_for_each(|input| sender.send(input));
    thread::Builder::new().name("input".to_owned()).spawn(forward)?;
    Ok(receiver)
}
