//! Moves, positions and games as text.
//!
//! `reader` tells the formats apart, and hands each record to the module named after its format.

mod boardcell;
mod comments;
mod cursor;
pub(crate) mod diagram;
mod entry;
mod epd;
mod error;
mod fen;
mod fields;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod link;
mod move_format;
mod movetext;
mod names;
pub(crate) mod one_line;
mod pgn;
mod position;
pub(crate) mod reader;
mod record;
mod records;
pub(crate) mod results;
mod svg;
mod table;
mod text;
pub(crate) mod ultimattt;
pub(crate) mod utttai;
mod writer;

pub use entry::{Entry, Fields};
pub use error::ParseError;
pub(crate) use fen::NO_MOVE;
pub use move_format::MoveFormat;
pub(crate) use record::ONLY_MOVE_GLYPH;
pub use record::{Record, RecordedMove};
pub use records::{ReadError, Records};
pub use text::{printable, quote};
pub(crate) use writer::NOTATIONS;
pub use writer::Notation;
