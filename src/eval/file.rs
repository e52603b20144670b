//! The network file: magic, version, the weights as little-endian `f32`, and a CRC-32 of all that.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::weights::Weights;
use crate::memory::OutOfMemory;

const MAGIC: &[u8; 12] = b"ninefold-net";
const VERSION: u32 = 1;
const FILE_BYTES: usize = MAGIC.len() + 4 + size_of::<Weights>() + 4;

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
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// It is cut short, or has bytes added.
    #[error("its size is wrong: a network has {FILE_BYTES} bytes")]
    Size,
    /// Its bytes have changed since it was written.
    #[error("its checksum is wrong, so it is damaged")]
    Checksum,
    /// A weight does not fit the engine's integers.
    #[error("the weights of its {0} are out of range")]
    Overflow(&'static str),
    /// Its tables do not fit in memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

impl Weights {
    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Box<Weights>, NetworkError> {
        // Opening a pipe or a terminal could block for ever.
        if !path.metadata().map_err(NetworkError::Io)?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(NetworkError::Io)?;
        Weights::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Box<Weights>, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let (version, rest) = rest.split_first_chunk().ok_or(NetworkError::Size)?;
        match u32::from_le_bytes(*version) {
            VERSION => {}
            other => return Err(NetworkError::Version(other)),
        }
        let (values, checksum) = rest
            .split_last_chunk()
            .filter(|_| bytes.len() == FILE_BYTES)
            .ok_or(NetworkError::Size)?;
        if crc32fast::hash(&bytes[..FILE_BYTES - 4]) != u32::from_le_bytes(*checksum) {
            return Err(NetworkError::Checksum);
        }
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        for (value, bytes) in weights.values_mut().iter_mut().zip(values.as_chunks().0) {
            *value = f32::from_le_bytes(*bytes);
        }
        Ok(weights)
    }

    /// The contents of a network file.
    #[cfg(feature = "unstable")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(self.values().iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
