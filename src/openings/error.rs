//! Why an opening tree is refused.

use std::io;

use crate::container::Damage;

/// Why an opening tree cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningTreeError {
    /// The file could not be read.
    #[error("{0}")]
    Io(io::Error),
    /// It is some other kind of file.
    #[error("it is not a Ninefold opening tree")]
    NotATree,
    /// It has a format that this release does not know.
    #[error("it has format version {0}, which this release does not read")]
    Version(u32),
    /// Its bytes have changed since it was written.
    #[error("it is damaged or cut short")]
    Damaged,
}

impl OpeningTreeError {
    pub(super) fn of(damage: Damage) -> OpeningTreeError {
        match damage {
            Damage::Magic => OpeningTreeError::NotATree,
            Damage::Version(version) => OpeningTreeError::Version(version),
            Damage::CutShort => OpeningTreeError::Damaged,
        }
    }
}
