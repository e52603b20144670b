//! The results of a book's searches, in order. The same results grow the same tree again.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ninefold::Square;
use ninefold::unstable::training::Container;

use crate::games;
use crate::storage::Format;

const FORMAT: Format = Format {
    name: "book journal",
    container: Container { magic: b"ninefold-journal", version: 1 },
};

pub struct Journal {
    path: PathBuf,
    /// A hash of the settings, and then three bytes for each search.
    body: Vec<u8>,
    read: usize,
}

impl Journal {
    pub fn open(path: PathBuf, settings: &str) -> Result<Journal> {
        let fingerprint = crc32fast::hash(settings.as_bytes()).to_le_bytes();
        let load = || -> Result<Vec<u8>> {
            let body = FORMAT.open(&fs::read(&path)?)?.1.to_vec();
            ensure!(body.starts_with(&fingerprint), "it was made with other settings");
            Ok(body)
        };
        let body = if path.exists() {
            load().with_context(|| format!("cannot go on from {}", path.display()))?
        } else {
            fingerprint.to_vec()
        };
        Ok(Journal { path, body, read: fingerprint.len() })
    }

    /// The next result, which must be one of `moves`. Past the last one, `search` makes it.
    pub fn next(
        &mut self,
        moves: &[Square],
        search: impl FnOnce() -> (Square, i16),
    ) -> Result<(Square, i16)> {
        if self.read == self.body.len() {
            let (square, score) = search();
            self.body.push(games::code(square));
            self.body.extend(score.to_le_bytes());
        }
        let misfit = || format!("{} was made by another version", self.path.display());
        let &[code, score @ ..] = self.body[self.read..].first_chunk::<3>().with_context(misfit)?;
        let square = moves.iter().find(|&&square| games::code(square) == code);
        self.read += 3;
        Ok((*square.with_context(misfit)?, i16::from_le_bytes(score)))
    }

    /// Writes it, unless it is still being read.
    pub fn save(&self) -> Result<()> {
        if self.read < self.body.len() {
            return Ok(());
        }
        ninefold_shared::write_whole(&self.path, &FORMAT.seal(&self.body))
    }
}
