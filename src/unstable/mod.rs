//! Insides that the programs in `tools/` share with the engine, behind the `unstable` feature.
//!
//! Unlike the rest of the library, they may change in any release.

pub mod fuzzing;
pub mod growing;
pub mod hosting;
pub mod listing;
pub mod proving;
pub mod training;

#[cfg(feature = "cli")]
pub use crate::files::write_whole;
pub use crate::game::facts;
pub use crate::notation::diagram::captioned as diagram;
pub use crate::notation::lines::{BadLine, Lines, read_text};
pub use crate::notation::reader::Entries;
pub use crate::notation::{Entry, Fields, MoveFormat, printable, quote};
