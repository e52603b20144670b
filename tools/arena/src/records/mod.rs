//! Game records: our tags, the file of a match, and what a record says for the standings.

mod journal;
mod likeness;
mod played;
pub mod tags;

pub use journal::Journal;
pub use likeness::{hash, position_key, text_key};
pub use played::Played;
