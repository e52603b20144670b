//! The trainer's files as bytes, for the fuzzer.

use anyhow::Result;

use crate::checkpoint::Checkpoint;
use crate::{games, samples};

/// Reads a games file as `fit` does, and returns what it would be written back as.
pub fn rewrite_games(bytes: &[u8]) -> Result<Vec<u8>> {
    let (games, mut samples) = (games::decode(bytes)?, Vec::new());
    games.iter().try_for_each(|game| samples::label(game, 0.5, &mut samples))?;
    Ok(games::encode(&games))
}

/// Reads a checkpoint, and returns what it would be written back as.
pub fn rewrite_checkpoint(bytes: &[u8]) -> Result<Vec<u8>> {
    Ok(Checkpoint::decode(bytes)?.encode())
}

/// The checkpoint of a run that has taken no step.
pub fn first_checkpoint() -> Vec<u8> {
    Checkpoint::new(0, bytemuck::zeroed_box()).encode()
}
