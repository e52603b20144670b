//! Judging each move of a game. Only `render` knows how the verdicts are shown.

mod judge;
mod proof;
mod reason;
pub(crate) mod render;
mod story;
mod summary;
mod verdict;
mod weighing;

pub(crate) use judge::{DEFAULT_NODES, review};
pub(crate) use summary::{Summary, player_name};
pub use verdict::{Explanation, Mark, MoveReview, Standing};
