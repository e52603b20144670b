//! The dialects with no process or thread around them, for the fuzzer.

use std::io;

use super::streams::{Output, inputs};
use super::ugi::command::Command;
use super::ugi::flavour::Flavour;
use super::ugi::{parser, reply};
use super::{codingame, riddles};
use crate::engine::Options;
use crate::game::{Player, Position};
use crate::search::{Limits, Searcher};

/// What the engine prints when a CodinGame referee sends it `input`.
pub fn answer_codingame(searcher: &mut Searcher, input: &[u8]) -> io::Result<Vec<u8>> {
    let mut printed = Vec::new();
    codingame::serve(searcher, &Options::default(), inputs(input), Output::new(&mut printed))?;
    Ok(printed)
}

/// What the engine prints when a Riddles.io referee sends it `input`.
pub fn answer_riddles(searcher: &mut Searcher, input: &[u8]) -> io::Result<Vec<u8>> {
    let mut printed = Vec::new();
    riddles::serve(searcher, &Options::default(), inputs(input), Output::new(&mut printed))?;
    Ok(printed)
}

/// What a line of UGI asks for, as far as the fuzzer follows it up.
pub enum Request {
    /// A `position`.
    Position(Position),
    /// A `go`, with its limits for X.
    Go(Limits),
    /// A line that gets this error.
    Refused(String),
    /// Any other command.
    Other,
}

/// Reads `input` as UGI, and carries none of it out.
pub fn read_commands(input: &[u8]) -> impl Iterator<Item = Request> {
    inputs(input).map(|input| match parser::parse(input.line.as_deref()) {
        Command::Position(game) => Request::Position(game.position),
        Command::Go(go) => {
            Request::Go(go.limits(Player::X, Flavour::Uci, Options::default().move_overhead))
        }
        Command::Rejected(_, cause) => Request::Refused(reply::error(cause)),
        _ => Request::Other,
    })
}
