//! Input that is untidy or wrong.

use crate::harness::*;

const PROBE: &str =
    "query gameover\nquery result\nquery legal\nquery fen\nquery boards\ngo depth 1";
const NO_POSITION: [&str; 6] = [
    "response true",
    "response none",
    "response none",
    "response none",
    "response none",
    "bestmove 0000",
];

#[test]
fn each_bad_line_gets_one_error_that_names_the_token() {
    let cases = [
        ("frobnicate now", "'frobnicate'"),
        ("debug on now", "'now'"),
        ("query colour", "'colour'"),
        ("query", "missing"),
        ("debug maybe", "'maybe'"),
        ("bench sse9", "'sse9'"),
        ("go perft many", "'many'"),
        ("setoption Hash 1", "'Hash'"),
        ("setoption name nullmove value false", "'nullmove'"),
        ("setoption name Hash value lots", "'lots'"),
        ("setoption name Hash value 0", "'0'"),
        ("setoption name Hash", "missing"),
        ("setoption name Hash value 1048576", "1048576 MB"),
        ("setoption name Threads value 100000", "'100000'"),
        ("setoption name Rules value house", "'house'"),
        ("setoption name Ponder value 2", "'2'"),
        ("setoption name EvalFile value no such file", "'no such file'"),
        ("a\u{1b}[2J\u{0}", "'a\\u{1b}[2J\\u{0}'"),
    ];
    let lines = batch(cases.map(|(line, _)| line).join("\n") + "\nquery fen");
    assert_eq!(lines.len(), cases.len() + 1, "{lines:#?}");
    for (line, (_, token)) in lines.iter().zip(cases) {
        assert!(line.starts_with("info string error ") && line.contains(token), "{line}");
    }
    assert_eq!(lines[cases.len()], "response 9/9/9/9/9/9/9/9/9 x 1 0000");
}

#[test]
fn a_refused_position_leaves_none_until_the_next_good_one() {
    let too_long = format!("position startpos moves{}", " ".repeat(70_000));
    for (line, token) in [
        (&b"position"[..], "missing"),
        (b"position middle", "'middle'"),
        (b"position startpos e5", "'e5'"),
        (b"position fen", "missing"),
        (b"position fen 9/9 x 1 0000", "'9/9'"),
        (b"position startpos moves e5 z9", "'z9'"),
        (b"position startpos moves e5 a1", "'a1': the move must be in the centre"),
        (b"moves e5 e5", "'e5': the square is taken"),
        (b"moves 0000", "'0000'"),
        (b"position startpos moves \xff", "UTF-8"),
        (too_long.as_bytes(), "64 KiB"),
    ] {
        let rest = format!("\n{PROBE}\nuginewgame\n{PROBE}\nposition startpos\nquery gameover");
        let lines = batch([line, rest.as_bytes()].concat());
        assert!(
            lines[0].starts_with("info string error ") && lines[0].contains(token),
            "{}",
            lines[0]
        );
        assert_eq!(lines[1..], [&NO_POSITION[..], &NO_POSITION, &["response false"]].concat());
    }
}

#[test]
fn a_malformed_go_gets_an_error_and_no_move() {
    for (line, token) in [
        (&b"go depth"[..], "'depth' is missing"),
        (b"go depth deep", "'deep'"),
        (b"go nodes -1", "'-1'"),
        (b"go movetime 1.5", "'1.5'"),
        (b"go depth 2 searchmoves a1", "'a1'"),
        (b"go depth \xff", "UTF-8"),
    ] {
        let lines = batch([b"moves e5\n", line].concat());
        assert!(
            lines[0].starts_with("info string error ") && lines[0].contains(token),
            "{}",
            lines[0]
        );
        assert_eq!(lines[1..], ["bestmove 0000"]);
    }
}

#[test]
fn an_unknown_word_in_go_is_skipped_and_the_search_still_ends() {
    let mut engine = Engine::start(&[]);
    for (command, depth) in
        [("go quickly depth 3", "3"), ("go deph 3", "10"), ("go searchmoves z9", "10")]
    {
        let lines = engine.ask(command, "bestmove");
        assert_eq!(starting(&lines, "info string error skipped '").len(), 1);
        assert_eq!(field(final_infos(&lines)[0], "depth"), depth);
    }
}

#[test]
fn untidy_input_reads_like_tidy_input() {
    let tidy = batch("position startpos moves e5 d6\nquery fen\nposition startpos\nquery fen\n");
    let untidy = "\u{feff}position\tstartpos   moves E5 D6 \r\n\r\n  QUERY fen\rposition startpos moves\r\nmoves\nquery fen";
    assert_eq!(batch(untidy), tidy);
}

#[test]
fn an_unreadable_line_spoils_only_itself() {
    let padded = |length: usize| format!("isready{}\r\n", " ".repeat(length - 7)).into_bytes();
    let lines = batch(
        [b"\xff\xfe\n".to_vec(), padded(65_536), padded(65_537), padded(3_000_000), padded(7)]
            .concat(),
    );
    let causes: Vec<&str> = lines.iter().map(|line| line.rsplit(' ').next().unwrap()).collect();
    assert_eq!(causes, ["UTF-8", "readyok", "KiB", "KiB", "readyok"]);
}
