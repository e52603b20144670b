//! Reading the trainer's files, which show any damage.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ninefold::unstable::training::Weights;

use crate::parameters;

pub fn load_weights(path: &Path) -> Result<Box<Weights>> {
    Weights::load(path).with_context(|| format!("cannot use the network {}", path.display()))
}

/// The network to start training from: the one at `path`, or else random weights.
pub fn first_weights(path: Option<&Path>, seed: u64) -> Result<Box<Weights>> {
    path.map_or_else(|| Ok(parameters::random(seed)), load_weights)
}

/// A file format: magic, a little-endian version, the body, and a CRC-32 of all that.
pub struct Format {
    pub name: &'static str,
    pub magic: &'static [u8],
    pub version: u32,
}

impl Format {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let mut bytes = [self.magic, &self.version.to_le_bytes(), body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let Some(rest) = bytes.strip_prefix(self.magic) else { bail!("it is not a {}", self.name) };
        let (version, rest) = rest.split_first_chunk().context("it is cut short")?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version == self.version,
            "it has format version {version}, and this release reads version {}",
            self.version
        );
        let (body, checksum) = rest.split_last_chunk().context("it is cut short")?;
        ensure!(
            crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(*checksum),
            "its checksum is wrong, so it is damaged or cut short"
        );
        Ok(body)
    }
}
