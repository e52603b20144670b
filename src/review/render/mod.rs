//! Showing verdicts as text, JSON, PGN or a graph.

pub(crate) mod graph;
pub(crate) mod json;
pub(crate) mod pgn;
pub(crate) mod text;
mod words;
