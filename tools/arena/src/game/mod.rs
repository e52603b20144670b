//! One game, from starting the engines to the finished record.

mod adjudicator;
mod play;
mod referee;

pub use play::{Game, Stop};
pub use referee::Referee;
