//! One game, from starting the engines to the finished record.

mod adjudicator;
mod play;
mod referee;

pub use referee::Referee;
