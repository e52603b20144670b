//! The command loop. It owns the state, and is the only writer to standard output.

mod commands;
mod events;

use std::collections::VecDeque;
use std::io;

use crossbeam_channel::{Receiver, never, select};

use super::command::{Command, Flavour, Game, Intent};
use super::ticket::Ticket;
use super::{parser, reply};
use crate::engine::Engine;
use crate::game::Square;
use crate::protocol::streams::{Input, Output};

/// Once this many commands are waiting their turn, no more are read until there is room.
const MOST_QUEUED: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    On,
    /// Paused until every job is answered.
    Waiting,
    /// Ended. The loop returns once every job is answered.
    Closed,
}

struct Session {
    engine: Engine,
    output: Output,
    game: Option<Game>,
    flavour: Flavour,
    debug: bool,
    reading: Reading,
    queue: VecDeque<Command>,
    /// One for each job that is not yet answered, oldest first.
    tickets: VecDeque<Ticket>,
    /// Whether the oldest ticket's job has been started.
    busy: bool,
    /// The best line of a search that has ended, but must not be answered yet.
    held: Option<Vec<Square>>,
}

pub(in crate::protocol) fn serve(
    engine: Engine,
    first: Input,
    lines: &Receiver<Input>,
    output: Output,
) -> io::Result<()> {
    let (events, no_lines) = (engine.events().clone(), never());
    let mut session = Session {
        engine,
        output,
        game: Some(Game::default()),
        flavour: Flavour::default(),
        debug: false,
        reading: Reading::On,
        queue: VecDeque::new(),
        tickets: VecDeque::new(),
        busy: false,
        held: None,
    };
    session.receive(&first);
    loop {
        session.advance()?;
        match session.reading {
            Reading::Closed if !session.busy => return Ok(()),
            Reading::Waiting if !session.busy => session.reading = Reading::On,
            _ => {}
        }
        let has_room = session.reading == Reading::On && session.queue.len() < MOST_QUEUED;
        select! {
            recv(if has_room { lines } else { &no_lines }) -> input => match input {
                Ok(input) => session.receive(&input),
                Err(_) => session.stop_reading(Reading::Closed),
            },
            recv(events) -> event => session.report(event.map_err(|_| io::Error::other("the search thread died"))?),
        }
    }
}

impl Session {
    fn receive(&mut self, input: &Input) {
        self.accept(parser::parse(input.line.as_deref()));
    }

    /// Acts at once on what steers the jobs asked for so far, and queues the rest.
    fn accept(&mut self, command: Command) {
        match command {
            Command::Rejected(Intent::Plain(command), cause) => {
                self.accept(Command::Rejected(Intent::Other, cause));
                self.accept(*command);
            }
            Command::Stop => self.stop(|_| true),
            Command::Quit => {
                self.stop(|_| true);
                self.stop_reading(Reading::Closed);
            }
            Command::Wait => self.stop_reading(Reading::Waiting),
            Command::PonderHit => {
                self.stop(|ticket| ticket.ends_on_ponder_hit);
                self.tickets.iter().for_each(|ticket| ticket.signals.ponder_hit());
            }
            // After a `stop` it waits its turn instead, and so follows the `bestmove`.
            Command::IsReady
                if self.tickets.back().is_some_and(|last| !last.signals.is_stopped()) =>
            {
                self.output.line("readyok");
            }
            command => {
                self.tickets.extend(Ticket::for_command(&command));
                self.queue.push_back(command);
            }
        }
    }

    fn stop(&self, which: impl Fn(&Ticket) -> bool) {
        self.tickets.iter().filter(|ticket| which(ticket)).for_each(|ticket| ticket.signals.stop());
    }

    /// Nobody could stop an open-ended search now, so this does.
    fn stop_reading(&mut self, reading: Reading) {
        self.reading = reading;
        self.stop(Ticket::is_open_ended);
    }

    /// Carries out every queued command whose turn has come.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            // With the queue full, the caller's `stop` could never be read.
            if self.queue.len() >= MOST_QUEUED && self.is_open_ended() {
                self.tickets[0].signals.stop();
            }
            let open_ended = self.is_open_ended();
            if let Some(line) = self.held.take_if(|_| !open_ended) {
                self.answer_search(&line);
            }
            // A command may take a while, and no reply should wait for it.
            self.output.flush()?;
            let is_due = |command: &Command| !self.busy || (open_ended && !command.needs_engine());
            if !self.queue.front().is_some_and(is_due) {
                return Ok(());
            }
            if let Some(command) = self.queue.pop_front() {
                self.execute(command);
            }
        }
    }

    fn is_open_ended(&self) -> bool {
        self.busy && self.tickets[0].is_open_ended()
    }

    fn answer_search(&mut self, line: &[Square]) {
        self.output.line(reply::best_move(line, self.engine.options().ponder));
        self.finish_job();
    }

    fn finish_job(&mut self) {
        self.tickets.pop_front();
        self.busy = false;
    }

    fn error(&mut self, cause: impl std::fmt::Display) {
        self.output.line(reply::error(cause));
    }
}
