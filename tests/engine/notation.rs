//! Position strings.

use ninefold::{Position, Square};
use proptest::prelude::*;

use crate::harness::*;

const NOTATIONS: [&str; 3] = ["fen", "ultimattt", "utttai"];

#[test]
fn the_three_notations_convert_to_each_other() {
    let games = json_lines(data("games.jsonl").lines());
    let column =
        |name: &str| games.iter().map(|game| text(&game["sample"][name])).collect::<Vec<_>>();
    for from in NOTATIONS {
        for to in ["ultimattt", "utttai"] {
            assert_eq!(run(&["convert", "--to", to], column(from).join("\n")).lines, column(to));
        }
        // Only a FEN names the last move, so the others give one that leaves the same moves.
        let fens = run(&["convert", "--to", "fen"], column(from).join("\n")).lines;
        assert_eq!(run(&["convert", "--to", "utttai"], fens.join("\n")).lines, column("utttai"));
        assert!(from != "fen" || fens == column("fen"));
    }
}

#[test]
fn finished_games_survive_each_notation() {
    let games = json_lines(data("games.jsonl").lines());
    let fens: Vec<&str> = games.iter().map(|game| text(&game["final_fen"])).collect();
    for notation in NOTATIONS {
        let written = run(&["convert", "--to", notation], fens.join("\n")).lines;
        assert_eq!(written.len(), fens.len());
        assert_eq!(run(&["convert", "--to", notation], written.join("\n")).lines, written);
    }
}

#[test]
fn squares_run_from_a1_at_the_bottom_left() {
    assert_eq!("a1".parse(), Ok(Square::new(6, 6).unwrap()));
    assert_eq!("I9".parse(), Ok(Square::new(2, 2).unwrap()));
    for bad in ["", "a", "a0", "j1", "a10", "1a", "é", "0000"] {
        assert!(bad.parse::<Square>().is_err(), "{bad}");
    }
}

#[test]
fn another_engines_spelling_of_a_fen_is_read() {
    assert_eq!("9/9/7O1/5X3/9/9/9/9/9  X 0 H7".parse(), Ok(played("f6 h7")));
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    let cells =
        "........./........./.......O./........./..X....../........./........./........./.........";
    let digits =
        "000000000000000000000000020000000000001000000000000000000000000000000000000000000";
    for (position, cause) in [
        ("9/9/9/9/9/9/9/9 x 1 0000", "has 8"),
        ("9/9/9/9/8/9/9/9/9 x 1 0000", "'8' has 8 squares"),
        ("9/9/9/9/9x/9/9/9/9 o 1 0000", "'9x' has 10 squares"),
        ("9/9/9/9/4z4/9/9/9/9 x 1 0000", "'z'"),
        ("9/9/9/9/9/9/9/9/9 o 1 0000", "0 X marks and 0 O marks do not fit O"),
        ("9/9/9/9/4x4/9/9/9/9 x 1 e5", "do not fit X"),
        ("9/9/9/9/9/9/9/9/9 w 1 0000", "'w' is not a side"),
        ("9/9/9/9/9/9/9/9/9 x one 0000", "'one' is not a move number"),
        ("9/9/9/9/9/9/9/9/9 x 1", "last move (a1 to i9, or 0000) is missing"),
        ("9/9/9/9/9/9/9/9/9 x 1 0000 extra", "'extra'"),
        ("xxx6/ooo6/9/9/9/9/9/9/9 x 4 0000", "both players have a line in the top left"),
        ("9/9/7o1/5x3/9/9/9/9/9 x 2 f6", "'f6' is not a mark of O"),
        ("9/9/7o1/5x3/9/9/9/9/9 x 2 a1", "'a1' is not a mark of O"),
        ("xxxxxxxxx/9/9/oo1oo1oo1/9/9/oo1o5/9/9 x 10 0000", "already has three boards"),
        (&format!("X;X......@.;{cells}"), "the cells make them '.......@.'"),
        (&format!("X;@........;{cells}"), "no mark of O could have sent"),
        ("X;.........;...", "nine boards"),
        (&format!("{digits}100000000170"), "board results are given as '100000000'"),
        (&format!("{digits}000000000171"), "result is given as '1'"),
        (&format!("{digits}000000000370"), "'3' is not an utttai side"),
        (digits, "93 digits, not 81"),
    ] {
        let error = position.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{position}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_damaged_string_is_refused_or_is_a_sound_position(
        sample in 0..3usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[xoXO0-9/;.@# é]{0,2}"), 1..3),
    ) {
        static SAMPLE: std::sync::LazyLock<serde_json::Value> =
            std::sync::LazyLock::new(|| json_lines(data("games.jsonl").lines().take(1))[0]["sample"].clone());
        let mut chars: Vec<String> = text(&SAMPLE[NOTATIONS[sample]]).chars().map(String::from).collect();
        for (index, replacement) in edits {
            *index.get_mut(&mut chars) = replacement;
        }
        if let Ok(position) = chars.concat().parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}
