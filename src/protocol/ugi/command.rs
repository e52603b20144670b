//! The commands, as the parser hands them on.

use super::go::Go;
use crate::engine::Setting;
use crate::eval::SimdPath;
use crate::game::{Position, Square};
use crate::notation::ParseError;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Handshake(Flavour),
    IsReady,
    NewGame,
    SetOption(Setting),
    Debug(bool),
    Position(Position),
    Moves(Vec<Square>),
    Go(Box<Go>),
    Perft(u32),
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

/// Which handshake was made. It decides the unit of `mate`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Flavour {
    #[default]
    Ugi,
    Uci,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    P1Turn,
    GameOver,
    Result,
    Legal,
    Fen,
    Boards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intent {
    /// The old position is no longer the one that the caller means.
    SetPosition,
    /// The caller is waiting for a `bestmove`.
    Search,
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
                | Command::Bench(_)
                | Command::Eval
                | Command::Rejected(Intent::Search, _)
        )
    }
}
