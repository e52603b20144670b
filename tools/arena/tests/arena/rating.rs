//! `rate`.

use ninefold::{Position, Record};
use serde_json::Value;

use crate::harness::*;

#[test]
fn a_level_of_the_ladder_is_rated_as_itself_and_its_mistakes_can_be_replayed() {
    let scratch = Scratch::new();
    // The level in this bot's place needs no other program either.
    let arena = std::path::absolute(env!("CARGO_BIN_EXE_ninefold-arena")).unwrap();
    let arena = arena.to_string_lossy().replace('\\', "/");
    let mut command = scratch.arena("rate --depth 9 --games 24 --time 9999 --json --pgn out.pgn");
    let output = command.arg(format!("'{arena}' ladder 3")).env("PATH", "").output().unwrap();
    let verdict: Value = serde_json::from_slice(&output.stdout).expect("it prints JSON");

    let [low, high] = ["rating_low", "rating_high"].map(|field| verdict[field].as_f64().unwrap());
    assert!(low < 1457.0 && 1457.0 < high && high - low < 400.0, "{verdict}");
    assert_eq!(tags(&scratch.read("out.pgn"), "Round").len(), 24);

    let mistakes = verdict["mistakes"].as_array().unwrap();
    assert!(!mistakes.is_empty());
    for mistake in mistakes {
        let text = |field: &str| mistake[field].as_str().unwrap();
        let position: Position = text("fen").parse().unwrap();
        assert_eq!(text("moves").parse::<Record>().unwrap().end(), position);
        for square in [text("played"), text("best")] {
            assert!(position.legal_moves().any(|legal| legal.to_string() == square));
        }
        assert!(mistake["score_of_best"].as_f64() > mistake["score_of_played"].as_f64());
    }
}

#[test]
fn a_bot_that_loses_every_game_gets_only_an_upper_bound() {
    let (verdict, _) = Scratch::new().run("rate ninefold-arena~ladder~1 --depth 1 --time 0");
    assert!(verdict.starts_with("ninefold-arena is rated below "), "{verdict}");
}
