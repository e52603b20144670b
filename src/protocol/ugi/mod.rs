//! UGI, with UCI's spellings. `protocol.md` is its specification.

mod command;
mod go;
mod parser;
pub(crate) mod reply;
mod session;
mod ticket;

pub(super) use session::serve;
