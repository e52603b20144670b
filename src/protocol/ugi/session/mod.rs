//! The command loop's steps. It owns the state, and is the only writer of replies.
//!
//! No step waits for input or for a search, so `stdio` and `hosted` can each wait in their own way.

mod commands;
mod events;
mod order;
mod state;

pub(in crate::protocol) use state::Session;
