//! The commands, as the parser hands them on.

use super::flavour::Flavour;
use super::go::Go;
use crate::engine::Setting;
use crate::eval::SimdPath;
use crate::game::{Position, Square};
use crate::notation::ParseError;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Handshake(Flavour),
    IsReady,
    NewGame,
    SetOption(Setting),
    Debug(bool),
    Position(Game),
    Moves(Vec<Square>),
    Go(Box<Go>),
    Perft(u32),
    /// The nodes for each move.
    Review(Option<u64>),
    Bench(Option<SimdPath>),
    Query(Query),
    Facts(Square),
    Diagram,
    Eval,
    Help,
    Stop,
    PonderHit,
    Wait,
    Quit,
    /// A line that could not be read. It still counts as what it was meant to be.
    Rejected(Intent, ParseError),
}

/// A position, and the moves that the caller gave to reach it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Game {
    pub start: Position,
    pub moves: Vec<Square>,
    pub position: Position,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game { start, moves: Vec::new(), position: start }
    }

    pub fn extended(mut self, moves: &[Square]) -> Result<Game, ParseError> {
        moves.iter().try_for_each(|&square| self.position.play_given(square))?;
        self.moves.extend(moves);
        Ok(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    P1Turn,
    GameOver,
    Result,
    Legal,
    Fen,
    Boards,
    Openings,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Intent {
    /// The old position is no longer the one that the caller means.
    SetPosition,
    /// The caller is waiting for a `bestmove`.
    Search,
    /// A command that takes no words, with some after it. It is carried out all the same.
    Plain(Box<Command>),
    Other,
}

impl Command {
    /// Whether it must wait for any running job, even one that has no end of its own.
    pub fn needs_engine(&self) -> bool {
        matches!(
            self,
            Command::NewGame
                | Command::SetOption(_)
                | Command::Go(_)
                | Command::Perft(_)
                | Command::Review(_)
                | Command::Bench(_)
                | Command::Eval
                | Command::Rejected(Intent::Search, _)
        )
    }
}
