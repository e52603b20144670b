//! UGI, with UCI's spellings. `protocol.md` is its specification.

pub(super) mod command;
mod go;
pub(super) mod parser;
pub(crate) mod reply;
mod session;
mod ticket;

pub(super) use session::serve;
