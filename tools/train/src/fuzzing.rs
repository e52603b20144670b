//! The trainer's files as bytes, for the fuzzer.

use anyhow::{Result, ensure};

use crate::checkpoint::{Checkpoint, FORMAT};
use crate::{games, samples};

/// Reads a games file as `fit` does, and returns what it would be written back as.
pub fn rewrite_games(bytes: &[u8]) -> Result<Vec<u8>> {
    let (games, mut samples) = (games::decode(bytes)?, Vec::new());
    games.iter().try_for_each(|game| samples::label(game, 0.5, &mut samples))?;
    Ok(games::encode(&games))
}

/// Reads a checkpoint, and returns what it would be written back as, unless it is migrated.
pub fn rewrite_checkpoint(bytes: &[u8]) -> Result<Vec<u8>> {
    let rewritten = Checkpoint::decode(bytes)?.encode();
    ensure!(FORMAT.open(bytes)?.0 == FORMAT.container.version, "it has an older version");
    Ok(rewritten)
}

/// The checkpoint of a run that has taken no step.
pub fn first_checkpoint() -> Vec<u8> {
    Checkpoint::new(0, bytemuck::zeroed_box()).encode()
}
