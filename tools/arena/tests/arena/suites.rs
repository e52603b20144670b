//! `suite` and `make-suite`.

use serde_json::{Value, json};

use crate::harness::*;

/// O draws with c3 or c1, and loses with any other move.
const FEN: &str =
    "o1o1oxoxo/ox1o1xo1x/x3ooxo1/xoo1xx3/x2o2o1o/xxx4xx/x2xxx1xx/3x1o1o1/oo2o3o o 23 a4";

#[test]
fn the_built_in_suites_tell_engines_apart() {
    let scratch = Scratch::new();
    for rules in ["standard", "codingame"] {
        let [weak, strong] = ["ninefold~--level~2~--seed~1 --depth 2", "ninefold --nodes 5000"]
            .map(|engine| scratch.json(&format!("suite {engine} --rules {rules}")));
        let share = |result: &Value, name: &str| result[name].as_f64().unwrap();
        assert_eq!([&weak["positions"], &weak["rules"]], [&json!(300), &json!(rules)]);
        assert!(share(&weak, "score_high") < share(&strong, "score_low"), "{weak} {strong}");
        assert!(share(&weak, "random_score") < 0.4);
        let missed = strong["missed"].as_array().unwrap().len() as f64;
        assert_eq!(missed + share(&strong, "solved"), 300.0);
    }
}

#[test]
fn a_users_answers_may_be_epd_a_table_or_the_solvers_output() {
    let scratch = Scratch::new();
    let solved = scratch.command("ninefold").args(["solve", "--all-moves", "-p", FEN]).output();
    scratch.write("solved.jsonl", solved.unwrap().stdout);
    scratch.write("suite.epd", format!("{FEN} bm c3 c1;\n{FEN} am c3 c1; id \"a trick\";\n"));
    scratch.write("suite.csv", format!("\u{feff}FEN;BM\r\n{FEN};C3, c1\r\n{FEN};b3\r\n"));
    for (file, missed_line) in
        [("solved.jsonl", None), ("suite.epd", Some(2)), ("suite.csv", Some(3))]
    {
        let result = scratch.json(&format!("suite ninefold {file} --nodes 200000"));
        assert_eq!(result["solved"], 1, "{file}");
        assert_eq!(result["missed"][0]["line"].as_u64(), missed_line, "{file}");
    }
    let (text, _) = scratch.run("suite ninefold suite.csv --nodes 200000");
    assert!(
        text.contains("best is b3") && text.contains("solved 1 of 2: 50.0% (9.5 to 90.5"),
        "{text}"
    );
}

#[test]
fn a_problem_that_cannot_be_scored_is_refused_by_its_line() {
    let scratch = Scratch::new();
    for (problem, flags, cause) in [
        (FEN.to_owned(), "", "has no answer"),
        (format!("{FEN} bm i9;"), "", "its answer i9 is illegal"),
        (
            json!({ "fen": FEN, "moves": { "c3": "unknown" } }).to_string(),
            "",
            "not win, draw or loss",
        ),
        (json!({ "fen": FEN, "moves": { "c3": "draw" } }).to_string(), "", "has no value"),
        (format!("{FEN} bm c3; rules codingame;"), "--rules standard", "its rules are codingame"),
    ] {
        scratch.write("suite.txt", format!("\n{problem}\n"));
        let refusal = scratch.refusal(&format!("suite ninefold suite.txt {flags}"));
        assert!(refusal.contains("line 2") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn what_make_suite_prints_can_be_given_to_a_codingame_bot() {
    let scratch = Scratch::new();
    let (made, _) = scratch.run("make-suite --count 2 --rules codingame --solver-nodes 300000");
    scratch.write("made.jsonl", made);
    let result =
        scratch.json("suite ninefold~--level~3 made.jsonl --dialect codingame --margin 60000");
    assert_eq!([&result["positions"], &result["rules"]], [&json!(2), &json!("codingame")]);
    assert!(result["missed"].as_array().unwrap().iter().all(|miss| miss["fault"].is_null()));
}
