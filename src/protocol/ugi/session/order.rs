//! When each command takes effect.

use std::io;
use std::ops::ControlFlow;

use super::state::{Reading, Session};
use crate::protocol::streams::Input;
use crate::protocol::ugi::command::{Command, Intent};
use crate::protocol::ugi::parser;
use crate::protocol::ugi::ticket::Ticket;

/// Once this many commands are waiting their turn, no more are read until there is room.
const MOST_QUEUED: usize = 20_000;

impl Session {
    /// Carries out every queued command whose turn has come. It breaks once the session is over.
    pub fn advance(&mut self) -> io::Result<ControlFlow<()>> {
        self.execute_due_commands()?;
        match self.reading {
            Reading::Closed if !self.busy => return Ok(ControlFlow::Break(())),
            Reading::Waiting if !self.busy => self.reading = Reading::On,
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Whether `receive` or `end_input` may be called.
    pub fn wants_input(&self) -> bool {
        self.reading == Reading::On && self.queue.len() < MOST_QUEUED
    }

    pub fn end_input(&mut self) {
        self.stop_reading(Reading::Closed);
    }

    pub fn receive(&mut self, input: &Input) {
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

    fn execute_due_commands(&mut self) -> io::Result<()> {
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
}
