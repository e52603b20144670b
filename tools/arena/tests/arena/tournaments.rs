//! More than two engines, and tournaments in a TOML file.

use serde_json::{Value, json};

use crate::harness::*;

const CONFIG: &str = include_str!("../data/tournament-v1.toml");

#[test]
fn round_robins_and_gauntlets_meet_the_right_opponents() {
    let scratch = Scratch::new();
    for (flag, games) in [("", [8, 8, 8]), ("--gauntlet", [12, 6, 6])] {
        let summary = scratch
            .json(&format!("match ninefold ninefold ninefold --depth 1 --games 12 -j 2 {flag}"));
        assert_eq!(column(&summary, "games"), json!(games));
    }
}

#[test]
fn an_uneven_round_robin_is_warned_of_and_rounds_are_even() {
    let scratch = Scratch::new();
    let five = "match ninefold ninefold ninefold ninefold ninefold --depth 1 --json";
    assert!(scratch.run(&format!("{five} --games 2")).1.contains("use --rounds 1"));
    let (stdout, stderr) = scratch.run(&format!("{five} --rounds 1"));
    let summary: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(
        (column(&summary, "games"), stderr.contains("uneven")),
        (json!([8, 8, 8, 8, 8]), false)
    );
}

#[test]
fn adding_an_engine_keeps_the_games_and_all_are_rated_together() {
    let scratch = Scratch::new();
    let [weak, middle, strong] =
        [1, 4, 7].map(|level| format!("ninefold~--level~{level}~--seed~1"));
    let flags = "--depth 9 --rounds 4 --pgn out.pgn";
    scratch.run(&format!("match {weak} {strong} {flags}"));
    let before = scratch.read("out.pgn");
    let (table, stderr) = scratch.run(&format!("match {weak} {strong} {middle} {flags}"));
    assert!(stderr.contains("resuming: 8 of 24"), "{stderr}");
    assert!(scratch.read("out.pgn").starts_with(&before));

    let crosstable = table.lines().skip_while(|line| !line.starts_with("Rank")).skip(1).take(3);
    let rows: Vec<Vec<&str>> = crosstable.map(|row| row.split_whitespace().collect()).collect();
    assert_eq!([rows[0][1], rows[1][1], rows[2][1]], ["ninefold#2", "ninefold#3", "ninefold#1"]);
    assert!(rows[0][6] == "." && rows[0][8].ends_with('%'), "{table}");
    let ratings = column(&scratch.json("report out.pgn"), "rating");
    let sum: f64 = ratings.as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).sum();
    assert!(sum.abs() < 0.1, "{ratings}");

    // The order of the engines is no part of a tournament either.
    let (_, stderr) = scratch.run(&format!("match {middle} {strong} {weak} {flags}"));
    assert!(stderr.contains("resuming: 24 of 24"), "{stderr}");
}

#[test]
fn an_engine_keeps_its_games_when_a_namesake_joins() {
    let scratch = Scratch::new();
    let two = "match ninefold ninefold --name 2:other --depth 1 --rounds 1 --pgn out.pgn";
    scratch.run(two);
    assert!(scratch.run(&format!("{two} ninefold --depth 3:2")).1.contains("resuming: 2 of 6"));
    assert_eq!(column(&scratch.json("report out.pgn"), "games"), json!([4, 4, 4]));
}

#[test]
fn a_toml_file_is_the_same_match_as_its_flags_which_can_add_to_it() {
    let scratch = Scratch::new();
    scratch.write("league.toml", format!("\u{feff}{}", CONFIG.replace('\n', "\r\n")));
    assert_eq!(
        column(&scratch.json("match --config league.toml"), "name"),
        json!(["deep", "shallow"])
    );
    assert_eq!(tags(&scratch.read("league.pgn"), "Event"), ["Spring league"; 2]);
    let (_, stderr) = scratch.run(
        "match ninefold ninefold --name 1:deep --name 2:shallow --depth 1 --depth 1:3 --games 2 \
         --option 1:Hash=2 --option 1:ShowWDL=true --option 2:Hash=1 --rules codingame --pgn league.pgn",
    );
    assert!(stderr.contains("resuming: 2 of 2"), "{stderr}");
    let summary = scratch.json("match --config league.toml ninefold --games 12");
    assert_eq!(column(&summary, "games"), json!([8, 8, 8]));
}

#[test]
fn mistakes_in_a_toml_file_are_named() {
    let scratch = Scratch::new();
    for (right, wrong, cause) in [
        ("version = 1", "version = 2", "it has version 2"),
        ("rounds = 1", "ronds = 1", "'ronds' is not a flag"),
        ("rounds = 1", "rounds = -1", "'-1' for '--rounds"),
        ("rounds = 1", "rounds =", "line 4"),
        ("depth = 3", "games = 3", "engine 1: games is for the whole tournament"),
        ("command = \"ninefold\"\ndepth", "depth", "engine 1: it needs one command"),
    ] {
        scratch.write("league.toml", CONFIG.replace(right, wrong));
        let stderr = scratch.refusal("match --config league.toml");
        assert!(stderr.contains("league.toml") && stderr.contains(cause), "{stderr}");
    }
}
