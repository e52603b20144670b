//! Going on with a match from its PGN file.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_counted_twice() {
    let scratch = Scratch::new();
    let mut arena =
        scratch.arena(&format!("{UNEVEN} --games 4000 -j 2 --pgn out.pgn")).spawn().unwrap();
    wait_until(|| tags(&scratch.read("out.pgn"), "Round").len() >= 5);
    assert!(scratch.refusal(&format!("{UNEVEN} --pgn out.pgn")).contains("another match"));
    arena.kill().unwrap();
    arena.wait().unwrap();
    let before = scratch.read("out.pgn");
    let games =
        tags(&before, "Round").iter().map(|round| round.parse::<usize>().unwrap()).max().unwrap()
            + 6;

    let resumed = scratch.json(&format!("{UNEVEN} --games {games} --pgn out.pgn"));
    assert_eq!(counts(&resumed), counts(&scratch.json(&format!("{UNEVEN} --games {games}"))));
    let after = scratch.read("out.pgn");
    assert!(after.starts_with(&before[..before.rfind("[Event").unwrap()]));
    assert_eq!(tags(&after, "Round").len(), games);
}

#[test]
fn a_game_torn_anywhere_is_played_again() {
    let scratch = Scratch::new();
    let arguments = format!("{UNEVEN} --games 2 --pgn out.pgn");
    let whole = counts(&scratch.json(&arguments));
    let pgn = scratch.read("out.pgn");
    let second = pgn.rfind("[Event").unwrap();
    for length in [
        1,
        40,
        second - 1,
        second + 1,
        second + 9,
        second + 200,
        pgn.len() - 100,
        pgn.len() - 3,
        pgn.len() - 2,
    ] {
        scratch.write("out.pgn", &pgn[..length]);
        assert_eq!(counts(&scratch.json(&arguments)), whole, "{length}");
        assert_eq!(counts(&scratch.json("report out.pgn")), whole, "{length}");
    }
}

#[test]
fn version_1_files_still_resume() {
    let scratch = Scratch::new();
    scratch.write("openings.txt", "e5 d6");
    scratch.write("match.pgn", include_str!("../data/match-v1.pgn"));
    let (_, stderr) =
        scratch.run(&format!("{UNEVEN} --games 4 --openings openings.txt --pgn match.pgn"));
    assert!(stderr.contains("resuming: 2 of 4"), "{stderr}");
    scratch.write("tune.json", include_str!("../data/tune-v1.json"));
    let (values, _) =
        scratch.run("tune ninefold --params MoveOverhead --depth 1 --pairs 3 --state tune.json");
    assert_eq!(
        (values.as_str(), scratch.read("tune.json").contains("\"pairs_played\": 3")),
        ("MoveOverhead=77\n", true)
    );
}

#[test]
fn a_torn_game_of_a_named_event_is_played_again() {
    let scratch = Scratch::new();
    let arguments = format!("{UNEVEN} --games 2 --event The~\"Open\" --pgn out.pgn");
    let whole = counts(&scratch.json(&arguments));
    let pgn = scratch.read("out.pgn");
    assert_eq!(tags(&pgn, "Event"), [r#"The \"Open\""#; 2]);
    scratch.write("out.pgn", &pgn[..pgn.rfind("[Event").unwrap() + 30]);
    assert_eq!(counts(&scratch.json(&arguments)), whole);
}

#[test]
fn version_2_files_still_resume() {
    let scratch = Scratch::new();
    scratch.write("openings.txt", "e5 d6");
    scratch.write("match.pgn", include_str!("../data/match-v2.pgn"));
    // The sample is from another build of the engine.
    let flags = "--games 4 --openings openings.txt --pgn match.pgn --ignore-changes";
    let (_, stderr) = scratch.run(&format!("{UNEVEN} {flags}"));
    assert!(stderr.contains("resuming: 2 of 4"), "{stderr}");
    scratch.write("later.pgn", scratch.read("match.pgn").replace("Format \"2", "Format \"3"));
    assert!(scratch.refusal("report later.pgn").contains("has format '3'"));
}

#[test]
fn a_version_1_match_takes_another_engine_and_is_reported_as_one() {
    let scratch = Scratch::new();
    scratch.write("openings.txt", "e5 d6");
    scratch.write("match.pgn", include_str!("../data/match-v1.pgn"));
    let flags = "--depth 3:2 --rounds 1 --openings openings.txt --pgn match.pgn";
    let (_, stderr) = scratch.run(&format!("{UNEVEN} ninefold {flags}"));
    assert!(stderr.contains("resuming: 2 of 6"), "{stderr}");
    assert_eq!(column(&scratch.json("report match.pgn"), "games"), json!([4, 4, 4]));
}

#[test]
fn a_version_1_match_with_a_codingame_bot_keeps_its_rules_and_its_empty_board() {
    let scratch = Scratch::new();
    scratch.write("match.pgn", include_str!("../data/match-v1-codingame.pgn"));
    let (_, stderr) = scratch.run(
        "match ninefold ninefold~--level~1 --depth 1:1 --dialect 2:codingame --movetime 2:60000 \
         --games 4 --pgn match.pgn",
    );
    let pgn = scratch.read("match.pgn");
    assert!(stderr.contains("resuming: 2 of 4") && !pgn.contains("{book}"), "{stderr}");
    assert_eq!(tags(&pgn, "Rules"), ["standard"; 4]);
    assert_eq!(
        column(&scratch.json("report match.pgn"), "name"),
        json!(["ninefold#1", "ninefold#2"])
    );
}

#[test]
fn a_match_that_began_with_the_balanced_openings_goes_on_with_them() {
    let scratch = Scratch::new();
    scratch.run(&format!("{UNEVEN} --games 2 --pgn old.pgn --built-in balanced"));
    let (_, stderr) = scratch.run(&format!("{UNEVEN} --games 4 --pgn old.pgn"));
    assert!(stderr.contains("began under the balanced openings") && stderr.contains("2 of 4"));
    scratch.run(&format!("{UNEVEN} --games 4 --pgn new.pgn"));
    let plies =
        |file| Vec::from_iter(books(&scratch.read(file)).iter().map(|it| it.split(' ').count()));
    assert!(plies("old.pgn").iter().all(|&plies| plies <= 6));
    assert!(plies("new.pgn").iter().all(|&plies| plies >= 8));
}

#[test]
fn a_tuning_state_says_which_of_its_options_are_gone() {
    let scratch = Scratch::new();
    let state = include_str!("../data/tune-v1.json").replace("MoveOverhead", "reduction_pv");
    scratch.write("tune.json", state);
    let flags = "--params reduction_* --depth 1 --pairs 3 --state tune.json";
    let (values, stderr) = scratch.run(&format!("tune ninefold {flags}"));
    assert!(values.is_empty() && stderr.contains("dropping reduction_pv"), "{stderr}");
    assert!(scratch.read("tune.json").contains("\"value\": 77.0"));
}
