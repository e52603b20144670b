//! Matches between engines that behave.

use ninefold::{Limits, Outcome, Records, Searcher};
use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn each_opening_is_played_with_both_colours_and_recorded_from_its_first_move() {
    let scratch = Scratch::new();
    scratch.write("openings.txt", "\u{feff}# two\r\n1. E5 d6\r\n\r\n9/9/7o1/5x3/9/9/9/9/9 x 2 h7");
    let summary = scratch.json(&format!(
        "{UNEVEN} --games 5 --openings openings.txt --rules codingame --pgn out.pgn"
    ));
    let pgn = scratch.read("out.pgn");
    assert_eq!(tags(&pgn, "White"), ["deep", "shallow", "deep", "shallow", "deep"]);
    assert_eq!(
        (tags(&pgn, "FEN").len(), pgn.matches("1. e5 {book} 1... d6 {book} 2. ").count()),
        (2, 3)
    );
    assert_eq!(
        (tags(&pgn, "Rules"), tags(&pgn, "Termination")),
        (vec!["codingame"; 5], vec!["normal"; 5])
    );
    assert!(pgn.contains("/4 0.") && pgn.contains("/1 0."));
    assert_eq!((&summary["games"], pair_count(&summary)), (&json!(5), 2));
    assert_eq!(counts(&scratch.json("report out.pgn out.pgn")), counts(&summary));
}

#[test]
fn openings_may_be_in_another_notation() {
    let scratch = Scratch::new();
    scratch.write("openings.txt", "4 4 3 3\n");
    let arguments = format!("{UNEVEN} --games 1 --openings openings.txt --pgn out.pgn");
    assert!(scratch.refusal(&arguments).contains("--from"));
    scratch.run(&format!("{arguments} --from rowcol"));
    assert_eq!(books(&scratch.read("out.pgn")), ["e5 d6"]);
    scratch.run("openings --count 1 --nodes 1 --within 50 --exclude openings.txt --from rowcol");
}

#[test]
fn every_dialect_plays_whole_games() {
    let scratch = Scratch::new();
    for dialect in ["uci", "codingame", "riddles", "theaigames"] {
        let arguments = format!(
            "match ninefold ninefold~--level~2 --depth 1:1 --tc 2:100+1 --dialect 2:{dialect} --games 2 --pgn {dialect}.pgn"
        );
        scratch.run(&arguments);
        let pgn = scratch.read(&format!("{dialect}.pgn"));
        assert_eq!(tags(&pgn, "Termination"), ["normal"; 2], "{pgn}");
        assert!(pgn.contains("{book}"));
        let rules = if dialect == "codingame" { "codingame" } else { "standard" };
        assert_eq!(tags(&pgn, "Rules"), [rules; 2]);
    }
}

#[test]
fn the_sprt_stops_at_its_verdict_and_stays_stopped() {
    let scratch = Scratch::new();
    let arguments = format!("{UNEVEN} --sprt 0,50 --games 1000 --pgn out.pgn");
    let summary = scratch.json(&arguments);
    assert!(
        summary["sprt"]["verdict"] == "H1" && summary["games"].as_u64().unwrap() < 200,
        "{summary}"
    );
    assert_eq!(scratch.json(&arguments)["games"], summary["games"]);
}

#[test]
fn shards_merge_into_the_whole_match() {
    let scratch = Scratch::new();
    for shard in 1..=3 {
        scratch.run(&format!("{UNEVEN} --games 14 --seed 3 --shard {shard}/3 --pgn {shard}.pgn"));
    }
    let whole = counts(&scratch.json(&format!("{UNEVEN} --games 14 --seed 3")));
    assert_eq!(counts(&scratch.json("report 3.pgn 2.pgn 1.pgn 2.pgn --pgn all.pgn")), whole);
    assert_eq!(
        tags(&scratch.read("all.pgn"), "Round"),
        (1..=14).map(|round| round.to_string()).collect::<Vec<_>>()
    );
}

#[test]
fn the_solver_ends_games_only_when_asked_and_gives_their_true_result() {
    let scratch = Scratch::new();
    scratch.run(&format!("{UNEVEN} --games 2 --adjudicate --pgn out.pgn"));
    let pgn = scratch.read("out.pgn");
    assert_eq!(tags(&pgn, "Termination"), ["adjudication"; 2]);
    assert_eq!(column(&scratch.json("report out.pgn"), "forfeits"), json!([{}, {}]));
    for game in Records::new(pgn.as_bytes()) {
        let record = game.unwrap();
        let (end, mover) = (record.end(), record.end().side_to_move());
        let value = Searcher::new(16).unwrap().solve(&end, &Limits::default()).value.unwrap();
        let truth = [Outcome::Win(!mover), Outcome::Draw, Outcome::Win(mover)][value as usize];
        assert!(!end.is_over() && record.result == Some(truth), "{record}");
    }
}

#[test]
fn tuning_moves_an_option_toward_strength() {
    let scratch = Scratch::new();
    let (values, _) = scratch.run("tune ninefold~--level~2~--seed~1 --params lev* --depth 4 --pairs 40 --nudge 0.2 --rate 0.2 --state s.json");
    assert!(values.trim().strip_prefix("Level=").unwrap().parse::<u32>().unwrap() >= 6, "{values}");
}

#[test]
fn mistakes_are_refused_with_their_cause_and_spoil_no_file() {
    let scratch = Scratch::new();
    scratch.write("bad.txt", "e5\ne5 a1\n");
    scratch.write("good.txt", "e5\n");
    scratch.write("fen.txt", "e5\n9/9/9/9/4x4/9/9/9/9 o 1 e5");
    scratch.write("empty.pgn", "");
    for (arguments, cause) in [
        ("report empty.pgn", "no game"),
        ("study empty.pgn", "no game"),
        ("match ninefold no-such-engine", "cannot start 'no-such-engine'"),
        ("match ninefold ninefold --option 2:Colour=red", "no option 'Colour'"),
        ("match ninefold ninefold --option EvalFile=nowhere", "'nowhere'"),
        ("match ninefold", "at least two engines"),
        ("match ninefold ninefold --dir 2:nowhere", "no such folder"),
        ("match ninefold ninefold --depth 3:1", "no engine 3"),
        ("match ninefold ninefold --tc fast", "seconds+increment"),
        ("match ninefold ninefold --shard 0/2", "from 1 to N"),
        ("match ninefold ninefold --openings bad.txt", "line 2: illegal move 'a1'"),
        ("match ninefold ninefold --pgn good.txt", "line 1 is not PGN"),
        (
            "match ninefold ninefold --dialect 2:codingame --openings fen.txt",
            "cannot be given the opening on line 2",
        ),
        ("match ninefold ninefold --dialect 2:riddles --nodes 9", "cannot be given nodes"),
        ("report good.txt", "line 1: the game has no White"),
        ("openings --count 99 --min-plies 1 --max-plies 1", "turned up"),
    ] {
        let stderr = scratch.refusal(arguments);
        assert!(stderr.contains(cause), "{arguments}: {stderr}");
    }
    assert_eq!(scratch.read("good.txt"), "e5\n");
}

#[test]
fn generated_openings_repeat_by_seed_and_respect_exclusions() {
    let scratch = Scratch::new();
    let generate = "openings --count 7 --min-plies 1 --max-plies 1 --within 50 --nodes 1";
    let first = scratch.run(generate).0;
    assert_eq!(first, scratch.run(generate).0);
    scratch.write("first.txt", &first);
    // There are 15 first moves under symmetry, so 8 are left.
    assert!(
        scratch
            .refusal(&format!("{} --exclude first.txt", generate.replace('7', "9")))
            .contains("only 8")
    );
}

#[test]
fn one_game_is_reported_as_psyleague_expects() {
    let (stdout, _) = Scratch::new().run("game ninefold~--level~1 ninefold --nodes 20000");
    let game: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(
        [&game["ranks"], &game["errors"], &game["player_data"]],
        [&json!([1, 0]), &json!([0, 0]), &json!([{}, {}])]
    );
    assert!(game["test_data"].is_object());
}

#[test]
fn a_clock_that_could_be_read_two_ways_is_refused() {
    let scratch = Scratch::new();
    let level = "match ninefold~--level~1 ninefold~--level~2 --games 2 --margin 60000";
    let refusal = scratch.refusal(&format!("{level} --tc 1:30+1"));
    assert!(refusal.contains("90+1 for every engine, or 1:30s+1"), "{refusal}");
    for (flags, limits) in [
        ("--tc 1:30s+1", ["30+1", "0.1/move"]),
        ("--tc 1:30+1 --tc 2:1:30+1", ["30+1", "90+1"]),
        ("--tc 0+0.05", ["0+0.05"; 2]),
    ] {
        let summary = scratch.json(&format!("{level} {flags}"));
        assert_eq!(column(&summary, "limit"), serde_json::json!(limits));
    }
    let (text, _) = scratch.run(&format!("{level} --tc 2/60 --log dialogue"));
    assert!(text.contains("ninefold#2 is ninefold --level 2, with the limit 2/60+0"), "{text}");
    let log = scratch.read("dialogue");
    let own_goes = log.lines().filter_map(|line| line.split_once(" go p1time ")).step_by(2).take(3);
    let goes = Vec::from_iter(own_goes.map(|(_, rest)| Vec::from_iter(rest.split(' '))));
    assert_eq!(Vec::from_iter(goes.iter().map(|words| words[8])), ["2", "1", "2"]);
    assert!([0, 4].iter().any(|&index| goes[2][index].parse::<u32>().unwrap() > 60_000));
}
