//! What the games say: counts, Elo and the sequential test.

mod elo;
mod sprt;
mod standings;
mod summary;

pub use elo::Pairs;
pub use sprt::Sprt;
pub use standings::{MATCH_TAG, Standings};
pub use summary::Summary;
