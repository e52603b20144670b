//! The command loop. It owns the state, and is the only writer to standard output.

use std::collections::VecDeque;
use std::io;

use crossbeam_channel::{Receiver, never, select};

use super::command::{Command, Flavour, Game, Intent};
use super::go::Go;
use super::ticket::Ticket;
use super::{parser, reply};
use crate::engine::{Engine, Event};
use crate::game::{Position, Square, facts};
use crate::notation::{ParseError, diagram};
use crate::protocol::streams::{Input, Output};
use crate::review::DEFAULT_NODES;
use crate::solver::Value;

/// Once this many commands are waiting their turn, no more are read until there is room.
const MOST_QUEUED: usize = 20_000;
const NO_POSITION: &str = "there is no position, since the last one was refused";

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
    /// Acts at once on what steers the jobs asked for so far, and queues the rest.
    fn receive(&mut self, input: &Input) {
        match parser::parse(input.line.as_deref()) {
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

    fn execute(&mut self, command: Command) {
        let rules = self.engine.options().rules;
        match command {
            Command::Handshake(flavour) => {
                self.flavour = flavour;
                self.output.lines(reply::handshake(flavour, self.engine.options()));
            }
            Command::IsReady => self.output.line("readyok"),
            Command::NewGame => self.new_game(),
            Command::SetOption(setting) => {
                self.engine.set(setting).unwrap_or_else(|cause| self.error(cause))
            }
            Command::Debug(on) => self.debug = on,
            Command::Position(game) => self.game = Some(game),
            Command::Moves(moves) => self.extend(&moves).unwrap_or_else(|cause| self.error(cause)),
            Command::Go(go) => self.go(&go),
            Command::Review(nodes) => {
                self.busy = true;
                let Game { start, moves, .. } = self.game.clone().unwrap_or_default();
                self.engine.review(
                    start,
                    moves,
                    nodes.unwrap_or(DEFAULT_NODES),
                    self.tickets[0].signals.clone(),
                );
            }
            Command::Perft(depth) => self.perft(depth),
            Command::Bench(simd) => {
                self.busy = true;
                self.engine.bench(simd);
            }
            Command::Query(query) => {
                self.output.line(reply::response(query, self.position().as_ref(), rules))
            }
            Command::Facts(square) => self.facts(square),
            Command::Diagram => match self.position() {
                Some(position) => self.output.lines(diagram::captioned(&position, rules)),
                None => self.error(NO_POSITION),
            },
            Command::Eval => {
                match self.position().map(|position| self.engine.evaluate(&position)) {
                    Some((evaluation, wdl)) => self.output.line(format_args!(
                        "eval {}",
                        reply::score(evaluation, Some(wdl), self.flavour)
                    )),
                    None => self.error(NO_POSITION),
                }
            }
            Command::Help => self.output.lines(reply::HELP.lines()),
            Command::Rejected(intent, cause) => {
                self.error(cause);
                match intent {
                    Intent::SetPosition => self.game = None,
                    Intent::Search => self.output.line(reply::best_move(&[], false)),
                    Intent::Other => {}
                }
            }
            // `receive` acts on these and never queues them.
            Command::Stop | Command::PonderHit | Command::Wait | Command::Quit => {}
        }
    }

    /// Only a good `position` ends the lack of one, so a new game does not.
    fn new_game(&mut self) {
        self.engine.new_game();
        self.game = self.game.take().map(|_| Game::default());
    }

    fn extend(&mut self, moves: &[Square]) -> Result<(), ParseError> {
        let game =
            self.game.take().ok_or_else(|| ParseError::new(format!("'moves': {NO_POSITION}")))?;
        self.game = Some(game.extended(moves)?);
        Ok(())
    }

    fn position(&self) -> Option<Position> {
        self.game.as_ref().map(|game| game.position)
    }

    fn facts(&mut self, square: Square) {
        let checked = self
            .position()
            .map(|position| position.clone().play_given(square).map(|()| facts(&position, square)));
        let found = checked.transpose().inspect_err(|cause| self.error(cause));
        self.output.line(reply::facts(&found.ok().flatten().unwrap_or_default()));
    }

    fn go(&mut self, go: &Go) {
        self.busy = true;
        if !go.skipped.is_empty() {
            self.error(format_args!(
                "skipped {}: not a word that 'go' knows",
                go.skipped.join(", ")
            ));
        }
        let Some(position) = self.position().filter(|position| !position.is_over()) else {
            return self.answer_search(&[]);
        };
        if let Some(cause) =
            go.search_moves.iter().find_map(|&square| position.clone().play_given(square).err())
        {
            self.error(format_args!("searchmoves: {cause}"));
            if !go.search_moves.iter().any(|&square| position.is_legal(square)) {
                return self.answer_search(&[]);
            }
        }
        if self.debug {
            self.output.line(format_args!("info string searching {position}"));
        }
        let limits =
            go.limits(position.side_to_move(), self.flavour, self.engine.options().move_overhead);
        let start = if go.solve { Engine::solve } else { Engine::search };
        start(&self.engine, position, limits, self.tickets[0].signals.clone());
    }

    fn perft(&mut self, depth: u32) {
        self.busy = true;
        match self.position() {
            Some(position) => self.engine.perft(position, depth, self.tickets[0].signals.clone()),
            None => self.report(Event::PerftDone(Some(0))),
        }
    }

    fn report(&mut self, event: Event) {
        let show_wdl = self.engine.options().show_wdl;
        match event {
            Event::Progress(report) => {
                self.output.lines(reply::info(&report, self.flavour, show_wdl))
            }
            Event::SearchDone(report) => {
                self.output.lines(reply::info(&report, self.flavour, show_wdl));
                self.held = Some(
                    report.lines.into_iter().next().map(|line| line.moves).unwrap_or_default(),
                );
            }
            Event::SolverProgress(nodes, time) => {
                self.output.line(format_args!("info nodes {nodes} time {}", time.as_millis()))
            }
            Event::Solved(solution) => {
                self.output.line(format_args!("info string value {}", Value::name(solution.value)))
            }
            Event::ReviewDone(verdicts) => {
                self.output
                    .lines(verdicts.iter().map(|verdict| format!("review {}", verdict.json())));
                self.output.line("reviewok");
                self.finish_job();
            }
            Event::PerftMove(square, count) => self.output.line(format_args!("{square}: {count}")),
            Event::PerftDone(total) => {
                match total {
                    Some(total) => self.output.line(format_args!("Nodes searched: {total}")),
                    None => self.output.line("info string perft stopped"),
                }
                self.finish_job();
            }
            Event::BenchDone(result) => {
                match result {
                    Ok(bench) => self.output.lines(reply::bench(&bench)),
                    Err(cause) => self.error(format_args!("'bench': {cause}")),
                }
                self.finish_job();
            }
        }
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
