//! Tests of `ninefold-train export`.

use std::process::{Command, Output};

use ninefold::unstable::{Entries, read_text};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/sample-v1.games");

fn export(sources: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_ninefold-train")).arg("export").args(sources).output().unwrap()
}

#[test]
fn the_export_holds_every_byte_of_the_games() {
    let output = export(&[SAMPLE]);
    let mut body = Vec::new();
    for item in Entries::new(read_text(&output.stdout[..]), None) {
        let entry = item.unwrap().1.unwrap();
        let (record, rules) = (&entry.record, entry.record.rules().unwrap());
        assert!(record.result.is_some());
        assert!(record.end().outcome(rules).is_none_or(|outcome| record.result == Some(outcome)));
        body.extend([rules as u8, record.moves().len() as u8]);
        for (square, fields) in record.squares().zip(&entry.move_fields) {
            let exploring = if fields["exploring"] == true { 128 } else { 0 };
            let score = fields["search_score"].as_i64().map_or(i16::MIN, |score| score as i16);
            body.push((9 * square.board() + square.cell() + exploring) as u8);
            body.extend(score.to_le_bytes());
        }
    }
    // The magic and the version come before the games, and the checksum after them.
    let file = std::fs::read(SAMPLE).unwrap();
    assert_eq!(body, file["ninefold-games".len() + 4..file.len() - 4]);
}

#[test]
fn a_file_that_holds_no_games_is_named() {
    let output = export(&[SAMPLE, concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("Cargo.toml: it is not a Ninefold games file"), "{message}");
    assert_eq!((output.status.code(), output.stdout), (Some(1), export(&[SAMPLE]).stdout));
}
