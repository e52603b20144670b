//! Carrying out a command whose turn has come.

use super::state::Session;
use crate::engine::{Engine, Event};
use crate::game::{Position, Square, facts};
use crate::notation::{ParseError, diagram};
use crate::protocol::ugi::command::{Command, Game, Intent};
use crate::protocol::ugi::go::Go;
use crate::protocol::ugi::reply;
use crate::review::DEFAULT_NODES;

const NO_POSITION: &str = "there is no position, since the last one was refused";

impl Session {
    pub(super) fn execute(&mut self, command: Command) {
        let rules = self.engine.options().rules;
        match command {
            Command::Handshake(flavour) => {
                self.flavour = flavour;
                self.output.lines(reply::handshake(flavour, self.engine.options()));
            }
            Command::IsReady => {
                if !self.busy {
                    self.engine.prepare();
                }
                self.output.line("readyok");
            }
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
                let position = self.position();
                self.output.line(reply::response(query, position.as_ref(), self.engine.options()))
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
                        reply::score(evaluation, None, Some(wdl), self.flavour)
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
                    Intent::Plain(_) | Intent::Other => {}
                }
            }
            // `accept` acts on these and never queues them.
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
}
