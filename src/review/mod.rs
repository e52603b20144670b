//! Judging each move of a game. Only `render` knows how the verdicts are shown.

mod judge;
mod mirror;
pub(crate) mod render;
mod summary;
mod verdict;

pub(crate) use judge::{DEFAULT_NODES, review};
pub(crate) use summary::{Summary, player_name};
pub use verdict::{Mark, MoveReview, Standing};
