//! The binary files.
//!
//! No fuzzer would guess a checksum or grow a whole network. So each input is tried as a file, as a
//! file with its checksum added, and as a list of changes to a good file.

use std::sync::LazyLock;

use ninefold::unstable::training;
use ninefold::{Limits, Network, Position};
use ninefold_train::fuzzing;

use crate::RULE_SETS;

const NETWORK: &[u8] = include_bytes!("../../../tests/data/network-v2.nnue");
/// An input that starts with this is a list of changes.
const CHANGES: &[u8] = b"changes:";

/// A network file. One that is accepted must play legal moves, with chances that add up.
pub fn network(input: &[u8]) -> bool {
    let plays = |file: &Vec<u8>| {
        let network = Network::from_bytes(file).ok()?;
        let mut searcher = training::searcher(1, network).expect("1 MB is free");
        for rules in RULE_SETS {
            searcher.set_rules(rules);
            let mut position = Position::start();
            while let Some(line) = searcher.search(&position, &Limits::depth(1)).lines.first() {
                assert!((line.wdl.win + line.wdl.draw + line.wdl.loss - 1.0).abs() < 1e-6);
                position.play(line.moves[0]).expect("the move is legal");
            }
            assert!(position.is_over());
        }
        Some(())
    };
    files(input, NETWORK).iter().filter_map(plays).count() > 0
}

/// A games file or a checkpoint. One that is accepted must be written back as it was.
pub fn training(input: &[u8]) -> bool {
    static CHECKPOINT: LazyLock<Vec<u8>> = LazyLock::new(fuzzing::first_checkpoint);
    let mut is_accepted = false;
    for file in files(input, &CHECKPOINT) {
        let rewritten = [fuzzing::rewrite_games(&file), fuzzing::rewrite_checkpoint(&file)];
        for rewritten in rewritten.into_iter().flatten() {
            assert!(rewritten == file);
            is_accepted = true;
        }
    }
    is_accepted
}

/// A change is three bytes that say where, and the four to put there.
fn files(input: &[u8], good: &[u8]) -> Vec<Vec<u8>> {
    let Some(changes) = input.strip_prefix(CHANGES) else {
        return vec![input.to_vec(), with_checksum(input.to_vec())];
    };
    let mut body = good[..good.len() - 4].to_vec();
    let words = body.as_rchunks_mut().1;
    for &[low, middle, high, ref word @ ..] in changes.as_chunks::<7>().0 {
        words[u32::from_le_bytes([low, middle, high, 0]) as usize % words.len()] = *word;
    }
    vec![with_checksum(body)]
}

fn with_checksum(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(crc32fast::hash(&body).to_le_bytes());
    body
}
