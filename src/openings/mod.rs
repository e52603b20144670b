//! Opening theory: a tree of deep searches for each rule set. `docs/openings.md` describes it.

mod choice;
mod error;
pub(crate) mod file;
pub(crate) mod json;
pub(crate) mod key;
mod reading;
#[cfg(feature = "cli")]
pub(crate) mod repertoire;
mod tree;

pub use error::OpeningTreeError;
pub use reading::OpeningMove;
pub use tree::OpeningTree;
