//! `report`, on our records and on those of other programs.

use serde_json::{Value, json};

use crate::harness::*;

const A_V_B: &str = r#"[White "a"] [Black "b"]"#;
const B_V_A: &str = r#"[White "b"] [Black "a"]"#;

/// A short game that X wins, as by a forfeit.
fn game(tags: &str, moves: &str) -> String {
    format!("{}\n[Result \"1-0\"]\n\n{moves} 1-0\n\n", tags.replace("] [", "]\n["))
}

fn report(games: &[String]) -> Value {
    let scratch = Scratch::new();
    scratch.write("games.pgn", games.concat());
    scratch.json("report games.pgn")
}

#[test]
fn two_runs_of_one_match_both_count() {
    let runs = [(1, "e5 d6"), (2, "e5 e6"), (1, "a9 b8"), (2, "a9 b9")].map(|(round, moves)| {
        let players = if round == 1 { A_V_B } else { B_V_A };
        game(&format!(r#"{players} [Round "{round}"] [MatchId "0b4662f2"]"#), moves)
    });
    assert_eq!(counts(&report(&runs)), json!([4, "a", 2, 0, 2, [0, 0, 2, 0, 0]]));
}

#[test]
fn copies_of_a_game_count_once_and_are_gathered_once() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", game(A_V_B, "e5 d6") + &game(B_V_A, "e5 e6"));
    for files in ["games.pgn games.pgn", "games.pgn all.pgn"] {
        let (table, stderr) = scratch.run(&format!("report {files} --pgn all.pgn"));
        assert!(table.contains("pairs [0, 0, 1, 0, 0]") && stderr.contains("2 of the records"));
        assert_eq!(tags(&scratch.read("all.pgn"), "White"), ["a", "b"]);
    }
}

#[test]
fn a_mirror_image_is_a_repeat_and_a_loss_on_time_never_is() {
    for (termination, distinct) in [("crash", 1), ("time forfeit", 2)] {
        let tags = format!(r#"{A_V_B} [Termination "{termination}"]"#);
        let summary = report(&[game(&tags, "e5 d6"), game(&tags, "e5 f4")]);
        assert_eq!([&summary["games"], &summary["distinct_games"]], [2, distinct]);
        assert_eq!(summary["engines"][1]["forfeits"], json!({ termination: 2 }));
    }
}

#[test]
fn only_games_with_the_same_book_moves_and_rules_form_a_pair() {
    let first = game(A_V_B, "e5 {book} d6 {book} a9");
    for (tags, moves, pairs) in [
        ("", "e5 {book} d6 {book} b8", 1),
        ("", "e5 {book} e6 {book} d9", 0),
        ("", "e5 d6 b8", 0),
        (r#" [Rules "codingame"]"#, "e5 {book} d6 {book} b8", 0),
    ] {
        let summary = report(&[first.clone(), game(&format!("{B_V_A}{tags}"), moves)]);
        assert_eq!(pair_count(&summary), pairs, "{tags} {moves}");
        assert_eq!(summary["unpaired_games"], 2 - 2 * pairs);
    }
}

#[test]
fn numbered_names_from_different_old_matches_are_different_engines() {
    let games = ["11111111", "22222222"].map(|id| {
        game(&format!(r#"[White "sh#1"] [Black "old"] [Round "1"] [MatchId "{id}"]"#), "e5")
    });
    assert_eq!(
        column(&report(&games), "name"),
        json!(["sh#1 (11111111)", "old", "sh#1 (22222222)"])
    );
    let scratch = Scratch::new();
    scratch.write("games.pgn", games.concat());
    assert!(scratch.run("report games.pgn").1.starts_with("'old' is taken for one engine"));
}

#[test]
fn only_a_termination_that_is_a_forfeit_counts_as_one() {
    for (tag, forfeits) in [
        (r#"[Termination "Normal"]"#, json!({})),
        (r#"[Termination "adjudication"]"#, json!({})),
        (r#"[Termination "a won by resignation"]"#, json!({})),
        (r#"[Termination "Time forfeit"]"#, json!({ "time forfeit": 1 })),
        (r#"[Termination "rules infraction"]"#, json!({ "rules infraction": 1 })),
        (r#"[Termination "Abandoned"]"#, json!({ "abandoned": 1 })),
        (r#"[Adjudicated "Out of time"]"#, json!({ "time forfeit": 1 })),
        (r#"[Adjudicated "Resigned"]"#, json!({})),
    ] {
        let summary = report(&[game(&format!("{A_V_B} {tag}"), "e5")]);
        assert_eq!(column(&summary, "forfeits"), json!([{}, forfeits]), "{tag}");
    }
}

#[test]
fn the_first_colour_of_cutegames_is_x_whatever_it_is_called() {
    for [x, o] in [["white", "black"], ["Black", "White"], ["Crosses", "Noughts"]] {
        let tags =
            format!(r#"[Site "CuteGames"] [Round "1"] [{x} "a"] [{o} "b"] [FEN "startpos"]"#);
        assert_eq!(
            counts(&report(&[game(&tags, "1. e5")])),
            json!([1, "a", 1, 0, 0, [0, 0, 0, 0, 0]])
        );
    }
}

#[test]
fn names_stay_text_in_a_terminal_and_a_spreadsheet() {
    let scratch = Scratch::new();
    let names = ["a\x1b[2J\u{9b}\u{202e}", "=1+1"];
    scratch.write(
        "games.pgn",
        game(&format!(r#"[White "{}"] [Black "{}"]"#, names[0], names[1]), "e5"),
    );
    let [table, json] =
        ["", "--json"].map(|flag| scratch.run(&format!("report games.pgn {flag}")).0);
    assert!(table.contains("a [2J") && table.contains("\n'=1+1"), "{table}");
    assert!(!(table + &json).contains(['\x1b', '\u{9b}', '\u{202e}']));
    assert_eq!(column(&serde_json::from_str(&json).unwrap(), "name")[1], names[1]);
}

#[test]
#[cfg(target_os = "linux")]
fn games_are_not_held_in_memory() {
    let script = r#"note=$(printf %030000d 0)
        for round in $(seq 1500); do
            printf '[White "a"]\n[Black "b"]\n[Round "%s"]\n\ne5 {%s} 1-0\n\n' $round $note
        done | (ulimit -d 30000; ninefold-arena report /dev/stdin --json)"#;
    let output = Scratch::new().command("bash").args(["-c", script]).output().unwrap();
    assert!(output.stdout.starts_with(br#"{"games":1500,"#), "{output:?}");
}
