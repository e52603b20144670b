//! A game that is played again is no new evidence.

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn one_opening_listed_many_times_proves_nothing_and_the_match_stops() {
    let scratch = Scratch::new();
    scratch.write("one.txt", "e5 d6\n");
    scratch.write("twenty.txt", "e5 d6\n".repeat(20));
    let once = scratch.json(&format!("{UNEVEN} --sprt 0,50 --openings one.txt --games 2"));
    let arguments = format!("{UNEVEN} --sprt 0,50 --openings twenty.txt --pgn out.pgn");
    let (table, stderr) = scratch.run(&arguments);
    assert!(stderr.contains("1 of its 20 are distinct: line 2 repeats line 1"), "{stderr}");
    assert!(table.contains("2 of the 22 games are distinct"), "{table}");
    assert!(table.contains("nothing new can be played"), "{table}");

    for summary in [scratch.json(&arguments), scratch.json("report out.pgn --sprt 0,50")] {
        assert_eq!([&summary["games"], &summary["distinct_games"]], [22, 2]);
        assert_eq!((&summary["sprt"], &summary["sprt"]["verdict"]), (&once["sprt"], &Value::Null));
        for field in ["games", "pairs", "elo_low", "elo_high"] {
            assert_eq!(column(&summary, field), column(&once, field));
        }
    }
}

#[test]
fn repeats_do_not_stop_a_match_that_has_new_openings_to_come() {
    let scratch = Scratch::new();
    scratch.write("openings.txt", "e5 d6\n".repeat(12) + "a9 b8");
    let summary = scratch.json(&format!("{UNEVEN} --openings openings.txt --games 26"));
    assert_eq!([&summary["distinct_games"], &summary["stopped"]], [&json!(4), &Value::Null]);
}

#[test]
fn mirror_images_and_other_spellings_of_an_opening_are_named() {
    let scratch = Scratch::new();
    scratch.write("openings.txt", "e5 d6\ne5 e6\n\ne5 f4\n9/9/9/3o5/4x4/9/9/9/9 x 2 d6");
    let (_, stderr) = scratch.run(&format!("{UNEVEN} --openings openings.txt --games 1"));
    assert!(
        stderr.contains("distinct: line 4 repeats line 1, line 5 repeats line 1\n"),
        "{stderr}"
    );
}
