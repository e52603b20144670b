//! What the command loop keeps between commands.

use std::collections::VecDeque;
use std::io::Write;

use crossbeam_channel::Receiver;

use crate::engine::{Engine, Event};
use crate::game::Square;
use crate::protocol::streams::Output;
use crate::protocol::ugi::command::{Command, Game};
use crate::protocol::ugi::flavour::Flavour;
use crate::protocol::ugi::reply;
use crate::protocol::ugi::ticket::Ticket;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    On,
    /// Paused until every job is answered.
    Waiting,
    /// Ended. The session is over once every job is answered.
    Closed,
}

pub(in crate::protocol) struct Session {
    pub(super) engine: Engine,
    pub(super) output: Output<Box<dyn Write>>,
    pub(super) game: Option<Game>,
    pub(super) flavour: Flavour,
    pub(super) debug: bool,
    pub(super) reading: Reading,
    pub(super) queue: VecDeque<Command>,
    /// One for each job that is not yet answered, oldest first.
    pub(super) tickets: VecDeque<Ticket>,
    /// Whether the oldest ticket's job has been started.
    pub(super) busy: bool,
    /// The best line of a search that has ended, but must not be answered yet.
    pub(super) held: Option<Vec<Square>>,
}

impl Session {
    pub fn new(engine: Engine, sink: impl Write + 'static) -> Session {
        Session {
            engine,
            output: Output::new(Box::new(sink)),
            game: Some(Game::default()),
            flavour: Flavour::default(),
            debug: false,
            reading: Reading::On,
            queue: VecDeque::new(),
            tickets: VecDeque::new(),
            busy: false,
            held: None,
        }
    }

    /// Where the engine's events arrive, to be handed to `report`.
    pub fn events(&self) -> &Receiver<Event> {
        self.engine.events()
    }

    pub(super) fn answer_search(&mut self, line: &[Square]) {
        self.output.line(reply::best_move(line, self.engine.options().ponder));
        self.finish_job();
    }

    pub(super) fn finish_job(&mut self) {
        self.tickets.pop_front();
        self.busy = false;
    }

    pub(super) fn error(&mut self, cause: impl std::fmt::Display) {
        self.output.line(reply::error(cause));
    }
}
