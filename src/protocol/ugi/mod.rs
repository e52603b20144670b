//! UGI, with UCI's spellings. `protocol.md` is its specification.

pub(super) mod command;
pub(super) mod flavour;
mod go;
pub(super) mod parser;
pub(crate) mod reply;
mod session;
mod ticket;

pub(super) use session::Session;
