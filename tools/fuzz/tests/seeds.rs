//! Keeps the checks working, and the seeds valid, without the fuzzer.

use std::fs;
use std::path::Path;

fn replay(target: &str, check: fn(&[u8]) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target);
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let seed = fs::read(&path).unwrap();
        assert!(check(&seed), "{} is refused", path.display());
        check(&seed[..seed.len() / 2]);
    }
    assert!(!check(b"\xff nonsense"), "{target}");
}

#[test]
fn every_seed_is_accepted_and_nonsense_is_not() {
    replay("commands", ninefold_fuzz::commands);
    replay("dialects", ninefold_fuzz::dialects);
    replay("positions", ninefold_fuzz::positions);
    replay("pgn", ninefold_fuzz::pgn);
    replay("records", ninefold_fuzz::records);
    replay("network", ninefold_fuzz::network);
    replay("training", ninefold_fuzz::training);
}
