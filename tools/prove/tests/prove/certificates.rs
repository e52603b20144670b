use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::harness::*;

const END: u8 = 81;
const CITED: u8 = 82;

/// A part's first line, and its strategy.
fn open(path: &Path) -> (String, Vec<u8>) {
    let mut bytes = Vec::new();
    GzDecoder::new(fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    let strategy = bytes.split_off(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    (String::from_utf8(bytes).unwrap(), strategy)
}

/// The file gets a good checksum, so only the rules can find the fault.
fn save(path: &Path, header: &str, strategy: &[u8]) {
    let mut file = GzEncoder::new(fs::File::create(path).unwrap(), Default::default());
    file.write_all(&[header.as_bytes(), strategy].concat()).unwrap();
    file.finish().unwrap();
}

/// The kept certificate, and its longest part whose strategy `is_wanted`.
fn sample(is_wanted: fn(&[u8]) -> bool) -> (Scratch, PathBuf) {
    let scratch = Scratch::with_sample("certificate-v1");
    let parts = scratch.files("", ".gz").into_iter().filter(|path| is_wanted(&open(path).1));
    let path = parts.max_by_key(|path| open(path).1.len()).unwrap();
    (scratch, path)
}

fn fails_at(scratch: &Scratch, path: &Path, reason: &str) {
    let error = scratch.fails("check p", None, reason);
    assert!(error.contains(path.file_name().unwrap().to_str().unwrap()), "{error}");
}

#[test]
fn a_certificate_of_version_1_passes_whole_and_in_shards() {
    let scratch = Scratch::with_sample("certificate-v1");
    let whole = scratch.ok("check p", None);
    assert_eq!(whole["value"], "draw");
    assert_eq!(whole["parts"], scratch.files("", ".gz").len());
    let shards = [1, 2, 3].map(|shard| scratch.ok(&format!("check p --shard {shard}/3"), None));
    assert!(shards.iter().all(|shard| shard["value"].is_null() && shard["claim"] == "draw"));
    assert_eq!(whole["moves"], shards.iter().map(|it| it["moves"].as_u64().unwrap()).sum::<u64>());
}

#[test]
fn a_part_that_is_cut_short_damaged_or_too_long_fails() {
    let (scratch, path) = sample(|strategy| !strategy.contains(&CITED));
    let (bytes, (header, strategy)) = (fs::read(&path).unwrap(), open(&path));
    for length in [0, bytes.len() / 2, bytes.len() - 1] {
        fs::write(&path, &bytes[..length]).unwrap();
        fails_at(&scratch, &path, "");
    }
    for index in [bytes.len() / 2, bytes.len() - 6] {
        let mut altered = bytes.clone();
        altered[index] ^= 1;
        fs::write(&path, altered).unwrap();
        fails_at(&scratch, &path, "");
    }
    for length in [0, strategy.len() / 2, strategy.len() - 1] {
        save(&path, &header, &strategy[..length]);
        fails_at(&scratch, &path, "cut short");
    }
    save(&path, &header, &[&strategy[..], &[END]].concat());
    fails_at(&scratch, &path, "goes on after the end");
}

#[test]
fn a_missed_reply_is_named() {
    let (scratch, path) = sample(|strategy| strategy.ends_with(&[CITED, END]));
    let (header, strategy) = open(&path);
    save(&path, &header, &strategy[2..]);
    let reply = ninefold::Square::all().nth(strategy[0].into()).unwrap();
    fails_at(&scratch, &path, &format!("misses the reply {reply}"));
}

#[test]
fn no_other_first_move_fits_the_strategy() {
    let (scratch, path) = sample(|strategy| !strategy.contains(&CITED));
    let (header, mut strategy) = open(&path);
    let first = strategy[0];
    for other in (first / 9 * 9..).take(9).chain([END, CITED, 255]).filter(|&it| it != first) {
        strategy[0] = other;
        save(&path, &header, &strategy);
        fails_at(&scratch, &path, "");
    }
}

#[test]
fn a_part_cannot_cite_itself_or_stand_in_for_another() {
    let (scratch, path) = sample(|_| true);
    save(&path, &open(&path).0, &[CITED]);
    fails_at(&scratch, &path, "");
    let other = scratch.files("", ".gz").into_iter().find(|other| *other != path).unwrap();
    fs::copy(other, &path).unwrap();
    fails_at(&scratch, &path, "its name is not");
    fs::remove_file(&path).unwrap();
    fails_at(&scratch, &path, "is missing");
}

#[test]
fn a_false_claim_fails() {
    for (old, new, reason) in [
        ("draw", "win", "is missing"),
        ("draw", "loss", "is missing"),
        ("standard", "codingame", "does not start with"),
    ] {
        let scratch = Scratch::with_sample("certificate-v1");
        replace_in(&scratch.path("claim.json"), old, new);
        scratch.fails("check p", None, reason);
    }
}

#[test]
fn a_strategy_that_only_holds_does_not_pass_as_a_win() {
    let scratch = Scratch::with_sample("certificate-v1");
    for path in scratch.files("", ".gz") {
        let (header, strategy) = open(&path);
        let renamed = path.file_name().unwrap().to_str().unwrap().replace("holds", "wins");
        save(&scratch.path(&renamed), &header.replace("holds", "wins"), &strategy);
    }
    replace_in(&scratch.path("claim.json"), "draw", "win");
    scratch.fails("check p", None, " moves");
}
