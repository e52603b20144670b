//! Other programs' move lists, links and JSON.

use serde_json::json;

use crate::harness::*;

/// The game `e5 d6 b8`.
const FOREIGN: [(&str, &str); 5] = [
    ("index", "[40, 36, 4]"),
    ("rowcol", "4 4 3 3 1 1"),
    ("openspiel", "4, 4, 0, 4"),
    ("letters", "ee ea ae"),
    ("boardcell", "1. 5-5 5-1 2. 1-5"),
];

fn converted(arguments: &str, input: &str) -> Vec<String> {
    let run = run(&format!("convert {arguments}").split(' ').collect::<Vec<&str>>(), input);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{input}");
    run.lines
}

#[test]
fn each_notation_is_read_with_its_flag_written_back_and_named_without_it() {
    for (name, game) in FOREIGN {
        assert_eq!(converted(&format!("--from {name} --to moves"), game), ["e5 d6 b8"]);
        assert_eq!(converted(&format!("--to {name}"), "e5 d6 b8"), [game]);
        let refused = run(&["convert"], game);
        assert!(
            refused.lines.is_empty() && refused.stderr.contains(&format!(" --from {name}")),
            "{refused:?}"
        );
    }
    assert!(run(&["convert"], "4 4").stderr.contains("try --from rowcol or --from openspiel"));
    assert!(run(&["convert", "--from", "index"], "e5").stderr.contains("try without --from"));
}

#[test]
fn whole_games_survive_each_notation() {
    let games = json_lines(data("games.jsonl").lines());
    let lists: Vec<&str> =
        games.iter().map(|game| text(&game["moves"])).chain(["startpos"]).collect();
    let notations = FOREIGN.map(|(name, _)| (name, format!("--from {name} --to moves")));
    let self_naming = ["link", "pgn", "json"].map(|name| (name, "--to moves".to_owned()));
    for (name, back) in notations.into_iter().chain(self_naming) {
        let written = converted(&format!("--to {name}"), &lists.join("\n"));
        assert_eq!(converted(&back, &written.join("\n")), lists, "{name}");
    }
}

#[test]
fn every_command_that_reads_positions_takes_the_flag() {
    for command in ["analyse --depth 1", "solve --nodes 1", "review --nodes 10", "show", "perft 2"]
    {
        let arguments: Vec<&str> = command.split(' ').collect();
        let ours = run(&arguments, "e5 d6 b8");
        let theirs = run(&[&arguments[..], &["--from", "letters"]].concat(), "ee ea ae");
        let start = |run: &Run| run.lines.concat().split("\"ms\"").next().map(str::to_owned);
        assert_eq!((theirs.code, start(&theirs)), (Some(0), start(&ours)), "{command}");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "ee ea ae").unwrap();
    let screen = run(&["play", "--from", "letters"], format!("load {}", file.path().display()));
    assert!(screen.lines.concat().contains("O to move in the centre board"), "{screen:?}");
}

#[test]
fn lists_are_read_as_people_and_programs_write_them() {
    let cells =
        "........./........./........./........./....x..../........./........./........./.........";
    for (from, game) in [
        ("", "e5;d6;b8"),
        ("", "e5; d6 ; b8;"),
        ("", "#columns: id, moves\n;e5;d6;b8"),
        ("", "e5 d6 b8 ; a remark"),
        ("", "\"e5, d6, b8\",,"),
        ("", "[\"e5\", \"d6\", \"b8\"]"),
        ("", "{a remark} e5 {#2} d6 b8 # another"),
        ("--from index ", "[\n  40,\n  36,\n  4\n]"),
        ("--from index ", "// a remark\n\"40\";\"36\";\"4\";;"),
        ("--from index ", "{\"moves\": [40, 36, 4]}"),
        ("--from rowcol ", "[(4, 4), (3, 3), (1, 1)]"),
        ("--from rowcol ", "-1 -1 4;4 3;3 1;1"),
        ("--from boardcell ", "[X \"a\"]\n[O \"b\"]\n\n1. 5-5 5-1 2. 1-5 ½-½"),
        ("--from boardcell ", &format!("{cells} o 5 moves 5-1 1-5")),
    ] {
        assert_eq!(
            converted(&format!("{from}--to fen"), game),
            [played("e5 d6 b8").to_string()],
            "{game}"
        );
    }
}

#[test]
fn links_replays_and_objects_name_themselves() {
    let state = &converted("--to utttai", "e5 d6 b8")[0];
    let outputs = json!({ "outputs": { "0": [null, "4 4\n", null, "1 1 hi\n"], "1": [null, null, "3 3\n", null] } });
    let frame =
        |bot: i8, text: &str| json!({ "agentId": bot, "stdout": text, "view": "v".repeat(30_000) });
    let frames = json!({ "success": { "frames": [frame(-1, ""), frame(0, "4 4\n"), frame(1, "3 3\n"), frame(0, "1 1\n")] } });
    let ways = [
        "https://uttt.ai/init?actions=x40o36x4".to_owned(),
        "www.UTTT.ai/init?ref=a&actions=X40O36#top b8".to_owned(),
        format!("https://uttt.ai/init?state={state}"),
        outputs.to_string(),
        format!("{outputs:#}"),
        frames.to_string(),
        json!({ "FEN": played("e5 d6 b8").to_string() }).to_string(),
        json!({ "fen": played("e5").to_string(), "moves": ["d6", "b8"] }).to_string(),
        json!({ "fen": played("e5 d6 b8").to_string(), "moves": "e5 d6 b8" }).to_string(),
        format!("{:#}", json!([{ "moves": "e5 d6 b8" }])),
    ];
    assert_eq!(converted("--to utttai", &ways.join("\n")), vec![state.clone(); ways.len()]);
    assert_eq!(converted("--to link", "e5 d6 b8")[0], ways[0]);
    assert_eq!(converted("--to link", &format!("{} moves b8", played("e5 d6")))[0], ways[2]);
}

#[test]
fn a_replay_gives_its_players_rules_and_result_even_after_a_bad_answer() {
    let replay = json!({
        "gameId": 7,
        "agents": [{ "index": 1, "name": "b" }, { "index": 0, "codingamer": { "pseudo": "a" } }],
        "outputs": { "0": [null, "4 4\n", null], "1": [null, null, "0 0\n"] },
        "scores": { "0": 0, "1": -1 },
    });
    let game = &json_lines(&converted("--to json", &replay.to_string()))[0];
    assert_eq!(
        [&game["x"], &game["o"], &game["rules"], &game["result"], &game["tags"]["Termination"]],
        ["a", "b", "codingame", "p1win", "rules infraction"]
    );
    assert_eq!((&game["gameId"], &game["moves"]), (&json!(7), &json!([{ "move": "e5" }])));
}

#[test]
fn what_cannot_be_read_whole_is_refused_and_costs_no_other_line() {
    let fen = played("e5");
    for (from, line, cause) in [
        ("", "e5;z9;b8", "'z9'"),
        ("", "e5; z9", "'z9'"),
        ("", "1-0", "not a move or a position"),
        ("", "1", "no move follows"),
        ("", "(4, 4) (3, 3)", "--from rowcol"),
        ("", "[]", "empty"),
        ("", &format!("{fen};d6;b8"), "'moves'"),
        ("", &format!("{fen}\twin"), "header"),
        (
            "",
            "....x..../........./........./........./o...x..../........./........./........./......... o 5",
            "--from boardcell",
        ),
        ("", "https://uttt.ai/init?actions=x40x36", "'x36'"),
        ("", "https://uttt.ai/init?actions=x40o0", "illegal move 'a9'"),
        ("", "https://example.org/init?actions=x40", "uttt.ai link"),
        ("", "{\"fen\": \"9/9", "cut short"),
        ("", "{\"fen\":", "cut short"),
        ("", "{'moves': 'e5'}", "not valid JSON"),
        ("", "{ id: 1, moves: ['e5'] }", "not valid JSON"),
        ("", "{\"id\": 1}", "'fen' or 'moves'"),
        ("", &format!("{{\"fen\": \"{fen}\", \"moves\": \"a1\"}}"), "nor do they lead"),
        ("", "{\"format\": \"ninefold-game\", \"version\": 2, \"moves\": \"e5\"}", "version 1"),
        ("", "{\"outputs\": {\"0\": [\"4 4\", \"1 1\"], \"1\": []}}", "move 2, by O, is missing"),
        ("", "{\"outputs\": {\"0\": [\"4 4\"], \"1\": [\"0 0\"]}}", "move 2: illegal"),
        ("", "#N/A", "#N/A"),
        ("", "e5, #REF!, b8", "'#REF'"),
        ("openspiel", "4,,0,4", "a number is missing"),
        ("index", "40 81", "'81'"),
        ("index", "40 36.0", "'36'"),
        ("index", "40 0", "move 2, at '0'"),
        ("rowcol", "4 4 3", "half a move"),
        ("letters", "ee e1", "'e1'"),
    ] {
        let flags = if from.is_empty() { vec![] } else { vec!["--from", from] };
        let run =
            run(&[&["convert"], &flags[..]].concat(), format!("{line}\n{{\"fen\": \"{fen}\"}}"));
        assert_eq!((run.code, run.lines), (Some(1), vec![fen.to_string()]), "{line}");
        assert!(
            run.stderr.starts_with("ninefold: line 1: ") && run.stderr.contains(cause),
            "{line}: {}",
            run.stderr
        );
    }
    assert!(run(&["convert", "--to", "index"], fen.to_string()).stderr.contains("empty board"));
    assert!(run(&["convert"], "[{\"moves\": \"e5\"},").stderr.contains("no ']'"));
}

#[test]
fn version_1_of_our_json_is_read_whole_and_written_the_same() {
    let sample = data("game-v1.jsonl");
    assert_eq!(converted("--to json", &sample), sample.lines().collect::<Vec<&str>>());
    let pgn = converted("--to pgn", &sample).join("\n");
    for part in [
        "[White \"first\"]",
        "[Event \"A sample\"]",
        "[Rules \"codingame\"]",
        "1... d6 {book} 2. b8 0-1",
    ] {
        assert!(pgn.contains(part), "{part}: {pgn}");
    }
}

#[test]
fn the_output_of_each_command_is_input_to_the_others() {
    let game = data("endgames.jsonl").lines().next().unwrap().to_owned();
    let fen = json_lines([&game])[0]["fen"].clone();
    for command in ["analyse --depth 2", "solve --all-moves", "review --nodes 10 --format json"] {
        let output = run(&command.split(' ').collect::<Vec<&str>>(), game.clone()).lines;
        assert!(json_lines(&output)[0]["codingame"].is_object(), "{command}");
        assert_eq!(converted("--to fen", &output[0]), [text(&fen)], "{command}");
    }
}

#[test]
fn every_ply_labels_each_position_of_each_game() {
    let input = "{\"id\": 7, \"rules\": \"codingame\", \"result\": \"0-1\", \"moves\": [{\"move\": \"e5\", \"ms\": 3}, {\"move\": \"d6\"}]}\nxyz\nf6";
    let labels =
        json_lines(&run(&["analyse", "--every-ply", "--depth", "1", "--jobs", "2"], input).lines);
    let column =
        |name: &str| labels.iter().map(|label| label[name].clone()).collect::<serde_json::Value>();
    let fen = |moves: &str| played(moves).to_string();
    assert_eq!(column("fen"), json!([fen(""), fen("e5"), fen("e5 d6"), null, fen(""), fen("f6")]));
    assert_eq!(column("game"), json!([1, 1, 1, null, 3, 3]));
    assert_eq!(column("ply"), json!([0, 1, 2, null, 0, 1]));
    assert_eq!(column("played"), json!(["e5", "d6", null, null, "f6", null]));
    assert_eq!(column("ms"), json!([3, null, null, null, null, null]));
    assert_eq!(
        [&labels[2]["id"], &labels[2]["rules"], &labels[2]["game_result"]],
        [&json!(7), &json!("codingame"), &json!("p2win")]
    );
}

#[test]
fn solve_takes_jobs_and_a_node_limit() {
    let endgames = data("endgames.jsonl").lines().take(6).collect::<Vec<&str>>().join("\n");
    let solved = json_lines(
        &run(&["solve", "--all-moves", "--jobs", "3", "--hash", "4"], endgames.clone()).lines,
    );
    assert_eq!(solved.len(), 6);
    for (answer, endgame) in solved.iter().zip(json_lines(endgames.lines())) {
        assert_eq!([&answer["fen"], &answer["moves"]], [&endgame["fen"], &endgame["standard"]]);
    }
    let limited = &json_lines(&run(&["solve", "--nodes", "2000", "--hash", "1"], "e5").lines)[0];
    assert!(limited["value"] == "unknown" && limited["nodes"].as_u64() < Some(50_000), "{limited}");
}

#[test]
fn a_stray_quote_swallows_no_row_in_silence() {
    let stray = run(&["convert"], "moves,name\ne5,\"Al\nf6,Bob\nd4,Eve\ne5,\"Cy\"\na1,Di\n");
    assert_eq!((stray.code, stray.lines.len()), (Some(1), 1));
    assert!(stray.stderr.contains("line 2") && stray.stderr.contains("on line 5"), "{stray:?}");
    let whole = run(&["convert"], "moves,name,n\ne5,\"Al\nsaid \"\"go\"\"\" ,1\nf6,\"a\nb\"\n");
    assert_eq!((whole.code, whole.lines.len()), (Some(0), 2), "{whole:?}");
}

#[test]
fn the_limit_is_for_a_record_and_not_for_an_array_on_one_line() {
    let game = |id: usize| {
        format!("{{\"moves\": [\"e5\"], \"id\": {id}, \"note\": \"}},{}\"}}", "é".repeat(250))
    };
    let array = format!("[{}]", Vec::from_iter((0..5_000).map(game)).join(", "));
    let read = run(&["convert", "--to", "json"], format!("{array}\nf6\nz9\n"));
    let games = json_lines(&read.lines[..5_001]);
    assert!((0..5_000).all(|id| games[id]["id"] == id) && games[5_000]["moves"][0]["move"] == "f6");
    assert!(read.stderr.contains("line 3") && read.stderr.lines().count() == 1, "{}", read.stderr);
    let huge =
        run(&["convert"], format!("[{}, {{\"note\": \"{}\"}}]", game(0), "a".repeat(2 << 20)));
    assert!(huge.lines.len() == 1 && huge.stderr.contains("longer than 1 MiB"), "{}", huge.stderr);
}

#[test]
fn a_number_that_passes_through_keeps_every_digit() {
    let fields = r#""id":12345678901234567890123,"more":[-0.12345678901234567890123e-7,"12345678901234567890123",7]}"#;
    let written = run(&["convert", "--to", "json"], format!("{{\"moves\":\"e5\",{fields}")).lines;
    assert!(written[0].ends_with(fields), "{written:?}");
}

#[test]
fn a_time_out_in_a_replay_is_no_ordinary_loss() {
    let replay =
        r#"{"outputs":{"0":[null,"4 4\n",null],"1":[null,null,null]},"scores":{"0":0,"1":-1}}"#;
    let game = json_lines(&run(&["convert", "--to", "json"], replay).lines).remove(0);
    assert_eq!([&game["result"], &game["tags"]["Termination"]], ["p1win", "time forfeit"]);
}

#[test]
fn the_data_sets_of_uttt_ai_are_read() {
    let digits = run(&["convert", "--to", "utttai", "-p", "e5"], "").lines.remove(0);
    let line =
        format!("evaluatedState{{{digits} 100 -0.25}} evaluatedActions{{2 36 60 0.1,2 37 40 0.2}}");
    let game = json_lines(&run(&["convert", "--to", "json"], line.clone()).lines).remove(0);
    assert_eq!([&game["fen"], &game["value"]], [&played("e5").to_string(), "-0.25"]);
    assert!(run(&["convert"], &line[..line.len() - 1]).stderr.contains("evaluatedActions{...}"));
}
