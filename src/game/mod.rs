//! The rules of the game.

mod big_board;
mod canonical;
mod facts;
mod grid;
mod pattern;
mod perft;
mod player;
mod position;
mod rules;
mod scramble;
mod setup;
mod square;
mod symmetry;
mod tactics;

pub(crate) use big_board::BigBoard;
pub use facts::{Fact, facts};
pub(crate) use grid::Grid;
pub use pattern::Pattern;
pub(crate) use perft::perft;
pub use player::Player;
pub(crate) use position::BOARD_NAMES;
pub use position::{BoardState, IllegalMove, Position};
pub use rules::{Outcome, Rules};
pub(crate) use scramble::{fraction, scramble};
pub(crate) use setup::{Setup, SetupError, Target};
pub use square::Square;
pub use symmetry::Symmetry;
