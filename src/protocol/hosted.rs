//! Serving UGI from a host's event loop, where there is one thread and nothing may block.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::ControlFlow;

use super::streams::{Input, inputs};
use super::ugi::Session;
use crate::engine::{Engine, Options, Worker};
use crate::memory::OutOfMemory;
use crate::search::Searcher;

/// The command loop, which the host calls in turn with the [`Worker`].
pub struct Dialogue {
    session: Session,
    unread: VecDeque<Input>,
    input_has_ended: bool,
}

impl Dialogue {
    /// A dialogue that writes its replies to `sink`, and the worker that runs its searches.
    pub fn new(sink: impl Write + 'static) -> Result<(Dialogue, Worker), OutOfMemory> {
        let options = Options::default();
        let (engine, worker) = Engine::new(Searcher::new(options.hash)?, options);
        let session = Session::new(engine, sink);
        Ok((Dialogue { session, unread: VecDeque::new(), input_has_ended: false }, worker))
    }

    /// Adds whole lines to the input.
    pub fn send(&mut self, lines: &[u8]) {
        self.unread.extend(inputs(lines));
    }

    /// Says that no more lines will be sent.
    pub fn end_input(&mut self) {
        self.input_has_ended = true;
    }

    /// Does all that needs neither more input nor the worker. It breaks once the dialogue is over.
    pub fn advance(&mut self) -> io::Result<ControlFlow<()>> {
        let session = &mut self.session;
        while session.advance()?.is_continue() {
            let may_read = session.wants_input();
            if let Ok(event) = session.events().try_recv() {
                session.report(event);
            } else if may_read && let Some(input) = self.unread.pop_front() {
                session.receive(&input);
            } else if may_read && self.input_has_ended {
                session.end_input();
            } else {
                return Ok(ControlFlow::Continue(()));
            }
        }
        Ok(ControlFlow::Break(()))
    }
}
