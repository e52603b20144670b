//! Portable Game Notation. The reader takes the standard's import format, and the writer gives its
//! export format.

mod reader;
mod scanner;
mod tags;
mod writer;

pub(super) use reader::Reader;
pub(super) use scanner::take_comment;
pub(super) use tags::{is_plain_tag, starts_tag};
