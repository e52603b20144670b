//! Portable Game Notation.

mod reader;
mod writer;

pub use reader::Games;
