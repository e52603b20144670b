//! The subcommands that filter positions.

use serde_json::json;

use crate::harness::*;

const FEN: &str = "9/9/7o1/5x3/9/9/9/9/9 x 2 h7";

#[test]
fn every_way_of_writing_a_position_is_read() {
    let ways = [
        FEN,
        "f6 h7",
        "1. F6 H7",
        "1.f6 1...h7 *",
        "f6, h7  # a comment",
        "startpos moves f6 h7",
        "position fen 9/9/9/5x3/9/9/9/9/9 o 1 f6 moves h7",
        "X;.......@.;........./........./.......O./........./..X....../........./........./........./.........",
        "000000000000000000000000020000000000001000000000000000000000000000000000000000000000000000170",
        "[Event \"a \\\"b\\\"\"]\n[FEN \"startpos\"]\n\n1. f6!? {a\n[long] 1-0\ncomment} (1. e5 (1. a1)) $1 ; more\nh7 1/2-1/2",
        "[FEN \"9/9/9/5x3/9/9/9/9/9 o 1 f6\"]\n1... 1. h7 *",
    ];
    let run = run(&["convert"], format!("# positions\n\n{}", ways.join("\n\n")));
    assert_eq!((run.lines, run.stderr), (vec![FEN.to_owned(); ways.len()], String::new()));
}

#[test]
fn files_as_windows_saves_them_read_like_clean_ones() {
    let text = "\u{feff}f6 h7\r\n\r\n# é\r\nF6 H7";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [
        text.as_bytes().to_vec(),
        little,
        big,
        b"f6 h7\rf6 h7\r".to_vec(),
        b"# caf\xe9\nf6 h7\nf6 h7\n".to_vec(),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes).unwrap();
        assert_eq!(run(&["convert", file.path().to_str().unwrap()], "").lines, [FEN; 2]);
        assert_eq!(run(&["convert"], bytes).lines, [FEN; 2]);
    }
}

#[test]
fn a_bad_line_is_reported_in_its_place_and_the_rest_are_done() {
    let input =
        [b"f6 h7\n\ne5 a1\n\xff\n3. e5\n", &[b'x'; 1_100_000][..], b"\n[Event\n1. e5 *\nf6 h7"]
            .concat();
    let analysed = run(&["analyse", "--depth", "2"], input.clone());
    let objects = json_lines(&analysed.lines);
    assert_eq!((&objects[0], objects.len(), analysed.code), (&objects[6], 7, Some(1)));
    for (object, (line, cause)) in objects[1..].iter().zip([
        (3, "'a1'"),
        (4, "'\u{fffd}'"),
        (5, "'3'"),
        (6, "1 MiB"),
        (7, "PGN tag"),
    ]) {
        assert!(object["line"] == line && text(&object["error"]).contains(cause), "{object}");
    }
    let converted = run(&["convert"], input);
    assert_eq!((converted.lines, converted.code), (vec![FEN.to_owned(); 2], Some(1)));
    assert!(converted.stderr.starts_with("ninefold: line 3: illegal move 'a1'"));
    assert!(run(&["convert", "no-such-file"], "").stderr.contains("cannot read no-such-file"));
}

#[test]
fn analysis_is_independent_of_order_and_jobs_and_matches_the_protocol() {
    let openings = data("openings.txt");
    let mut lines: Vec<&str> = openings.lines().take(30).collect();
    let forward = run(&["analyse", "--nodes", "3000"], lines.join("\n")).lines;
    let last = &json_lines(&forward)[29];
    let replies = batch(format!("position startpos moves {}\ngo nodes 3000", lines[29]));
    let info = final_infos(&replies)[0];
    assert_eq!(
        (field(info, "pv"), field(info, "cp")),
        (text(&last["bestmove"]), &*last["score"]["cp"].to_string())
    );
    assert_eq!(last["fen"], played(lines[29]).to_string());
    lines.reverse();
    let mut backward = run(&["analyze", "--nodes", "3000", "--jobs", "3"], lines.join("\n")).lines;
    backward.reverse();
    assert_eq!(forward, backward);
}

#[test]
fn analysis_answers_each_line_before_the_next_comes() {
    let mut engine = Engine::start(&["analyse", "--depth", "3", "--multipv", "2", "--jobs", "2"]);
    let object = &json_lines(&engine.ask("f6 h7", "{"))[0];
    assert_eq!((&object["depth"], object["lines"].as_array().unwrap().len()), (&json!(3), 2));
    assert_eq!(object["lines"][0]["pv"], object["pv"]);
    let over = &json_lines(&engine.ask(X_WON, "{"))[0];
    assert_eq!(
        [&over["bestmove"], &over["result"], &over["wdl"]],
        [&json!(null), &json!("p1win"), &json!([0, 0, 1000])]
    );
}

#[test]
fn the_table_has_a_row_for_each_line() {
    let lines = run(&["analyse", "--depth", "3", "--multipv", "3", "--table", "-p", FEN], "").lines;
    assert!(lines[0].starts_with("move") && lines[2] == FEN && lines.len() == 6, "{lines:#?}");
}

#[test]
fn perft_show_and_completions() {
    assert_eq!(run(&["perft", "3"], "").lines, ["6336"]);
    assert_eq!(run(&["perft", "1"], format!("e5\n{X_WON}")).lines, ["8", "0"]);
    let diagram = run(&["show"], FEN).lines.join("\n");
    assert!(
        diagram.matches('*').count() == 9 + 1 && diagram.contains("X to move in the bottom board"),
        "{diagram}"
    );
    let svg = &run(&["show", "--svg"], FEN).lines[0];
    assert!(
        svg.starts_with("<svg")
            && svg.matches("<circle").count() == 1
            && svg.matches("<path").count() == 1
    );
    assert!(run(&["completions", "bash"], "").lines.join("\n").contains("--multipv"));
}
