//! What the games say: counts, Elo, ratings and the sequential test.

mod elo;
mod ratings;
#[cfg(test)]
mod simulation;
mod sprt;
mod standings;
mod summary;
mod table;

pub use elo::Elo;
pub use ratings::performance;
pub use sprt::Sprt;
pub use standings::Standings;
pub use summary::{Rating, Row, Setup, Summary};
pub use table::as_text;
