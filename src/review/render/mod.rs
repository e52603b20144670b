//! Showing verdicts as text, JSON, PGN or a graph.

mod earlier;
pub(crate) mod graph;
pub(crate) mod json;
pub(crate) mod pgn;
pub(crate) mod text;
mod words;
