//! Talking to whoever started the engine, in their dialect.

mod clock;
mod codingame;
#[cfg(feature = "unstable")]
pub(crate) mod fuzzing;
#[cfg(feature = "unstable")]
pub(crate) mod hosted;
mod riddles;
#[cfg(feature = "cli")]
pub(crate) mod stdio;
mod streams;
pub(crate) mod ugi;
