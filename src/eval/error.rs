//! Why a network is refused.

use std::io;

use crate::container::Damage;
use crate::memory::OutOfMemory;

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file could not be read.
    #[error("{0}")]
    Io(io::Error),
    /// It is some other kind of file.
    #[error("it is not a Ninefold network file")]
    NotANetwork,
    /// It has a format that this release does not know.
    #[error("it has format version {0}, which this release does not read")]
    Version(u32),
    /// It is cut short, or has bytes added.
    #[error("its size is wrong, so it is cut short or has bytes added")]
    Size,
    /// Its bytes have changed since it was written.
    #[error("its checksum is wrong, so it is damaged")]
    Checksum,
    /// It guides the solver, and cannot play.
    #[error("it is a guide for the solver, not a network that plays")]
    Guide,
    /// One of its layers is wider than this release can run.
    #[error("its {layer} has {width} units, and this release runs at most {most}")]
    TooWide {
        /// The layer's name.
        layer: &'static str,
        /// Its width in the file.
        width: usize,
        /// The greatest width.
        most: usize,
    },
    /// A weight does not fit the engine's integers.
    #[error("the weights of its {0} are out of range")]
    Overflow(&'static str),
    /// Its tables do not fit in memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

impl NetworkError {
    pub(super) fn of(damage: Damage) -> NetworkError {
        match damage {
            Damage::Magic => NetworkError::NotANetwork,
            Damage::Version(version) => NetworkError::Version(version),
            Damage::CutShort => NetworkError::Size,
        }
    }
}
