//! The engines: describing them, running them, and asking them for moves.

mod codingame;
mod dialect;
mod entrant;
mod fingerprint;
mod flags;
mod limits;
mod riddles;
mod seat;
mod transcript;
mod turn;
mod ugi;

pub use entrant::{Assignment, Entrant, number_equal_names};
pub use fingerprint::Fingerprint;
pub use flags::EntrantFlags;
pub use limits::Limits;
pub use seat::{NoStart, Seat};
pub use turn::{Answer, Turn};
