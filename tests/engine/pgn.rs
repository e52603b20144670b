//! PGN, against the standard's import and export formats.

use crate::harness::*;

const AFTER_E5: &str = "9/9/9/9/4x4/9/9/9/9 o 1 e5";

fn games(input: impl Into<Vec<u8>>) -> Vec<String> {
    let run = run(&["convert", "--to", "moves"], input);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.lines
}

fn rewritten(input: &str) -> String {
    run(&["convert", "--to", "pgn"], input).lines.join("\n")
}

#[test]
fn the_import_format_is_read() {
    let ways = [
        "[Event \"a\"]\n\n1 e5 d6 2 b8 *",
        "[Event \"a\"]\n\n1 . e5 1 ... d6 2.b8 2 *",
        "[Event \"a\"]\n\n1. e5$1$14 d6 !? 2. b8*",
        "[Event \"a\"] [Site \"b\"] 1. e5 d6 2. b8 1-0",
        "  [ Event\t\"a\" ]\n[\nSite\n\"b\"\n]\n1.\ne5\nd6\n\n2. b8\n1/2-1/2",
        "[Event \"a\"]\n; a { comment\n% an escape }\n{another}\n[Site \"b\"]\n\ne5 d6 b8 *",
        "[Event \"a\"]\n\n1. e5 {it { quotes ; a tag\n[Event \"b\"]\n% 1-0\n} d6 b8 * {the\nend}",
        "[Event \"a\"]\n\n1. e5 (1. d6 b8 1-0\n) d6 ; } 0-1\n%a1\n2. b8 *",
        "[Event \"a\"]\n\n[Site \"double spaced\"]\n\n[Note \"1\"]\n[Note \"2\"]\n\ne5 d6 b8",
        "[Event \"a\"]\n[Result \"½-½\"]\n\n1. e5 d6 2. b8 ½-½",
    ];
    for way in ways {
        assert_eq!(games(way), ["e5 d6 b8"], "{way}");
    }
    assert_eq!(games(ways.join("\n")), ["e5 d6 b8"; 10]);
    assert_eq!(games("[Event \"a\"] e5 * [Event \"b\"] d6 *[Event \"c\"] b8"), ["e5", "d6", "b8"]);
    assert_eq!(games("1 e5 d6*\n1 . e5$1"), ["e5 d6", "e5"]);
}

#[test]
fn a_latin_1_name_costs_no_game() {
    let input = b"[White \"Ren\xe9\"]\n\n1. e5 {d\xe9j\xe0} *\n\n[White \"B\"]\n\n1. d6 *\n";
    assert_eq!(games(&input[..]), ["e5", "d6"]);
}

#[test]
fn comments_between_games_are_no_games() {
    let input = "; a file\n{of two\ngames}\n[Event \"a\"]\n\ne5 *\n\n{\"between\" them}\n{moves: 1}\n; more\n\n[Event \"b\"]\n\nd6 *\n{end}";
    assert_eq!(games(input), ["e5", "d6"]);
}

#[test]
fn every_tag_that_gives_a_start_is_obeyed() {
    let cells =
        "........./........./........./........./....x..../........./........./........./.........";
    for tags in [
        format!("[Event \"a\"]\n; a comment\n[FEN \"{AFTER_E5}\"]"),
        format!("[Position \"{AFTER_E5}\"]"),
        format!("[Position \"{cells} o 5\"]"),
    ] {
        assert_eq!(games(format!("{tags}\n\n1... d6 *")), [format!("{AFTER_E5} moves d6")]);
    }
}

#[test]
fn games_with_only_tags_stay_apart() {
    let fen = format!("[FEN \"{AFTER_E5}\"]");
    for (input, expected) in [
        (format!("{fen}\n\n[FEN \"startpos\"]"), [AFTER_E5, "startpos"]),
        (format!("{fen}\n[FEN \"startpos\"]"), [AFTER_E5, "startpos"]),
        (format!("{fen}\n\n[Event \"b\"]\n\nd6 *"), [AFTER_E5, "d6"]),
        (format!("[White \"a\"]\n\n{fen}\n[White \"b\"]"), ["startpos", AFTER_E5]),
    ] {
        assert_eq!(games(input.clone()), expected, "{input}");
    }
}

#[test]
fn a_bad_game_is_refused_with_its_cause_and_costs_no_other() {
    let long = "e5 {a long comment}\n".repeat(60_000);
    for (game, cause) in [
        ("[Position \"B2b2\"]\n\n*", "in the Position tag"),
        ("[Position \"4x4/9/9/9/o3x4/9/9/9/9 o 4\"]\n\n*", "last move"),
        ("[FEN \"startpos\"]\n[Position \"e5\"]\n\n*", "disagree"),
        ("[SetUp \"1\"]\n\n1. e5 *", "promises a FEN"),
        ("[Result \"1-0\"]\n\n1. e5 0-1", "as 1-0 and as 0-1"),
        ("[Result \"X won\"]\n\n1. e5 *", "'X won' is not a result"),
        ("[Result \"1-0\"]\n\n1. e5", "cut short"),
        ("[Event \"a]\n[Site \"b\"]\n\n1. e5 *", "PGN tag"),
        ("[Event \"a\"]\n\n1. e5 {never closed", "'{' on line 3"),
        ("[Event \"a\"]\n\n1. e5 (d6 *", "'(' has no ')'"),
        ("[Event \"a\"]\n\n1. e5 36 d6 *", "'36'"),
        ("[Event \"a\"]\n\n1. e5 $256 *", "$255"),
        ("[Event \"a\"]\n\n1. e5 * d6", "after the result"),
        (&format!("[Event \"a\"]\n\n{long}"), "longer than 1 MiB"),
    ] {
        let run =
            run(&["convert", "--to", "moves"], format!("{game}\n[Event \"b\"]\n\n1. d6 {{ok}} *"));
        assert_eq!((run.code, run.lines), (Some(1), vec!["d6".to_owned()]), "{cause}");
        assert!(
            run.stderr.starts_with("ninefold: line 1: ") && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
}

#[test]
fn the_export_format_is_written() {
    let input = format!(
        "[O \"b\"][X \"a \\\"\\\\\"][Termination \"time forfeit\"][Annotator \"c\"][FEN \"{AFTER_E5}\"]\n\
         {{first}} d6 b8!? $14 e6 e8 ; so\nd5 (f6 {{or}} (d4)) b5 d4 0-1"
    );
    let expected = format!(
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"a \\\"\\\\\"]\n\
         [Black \"b\"]\n[Result \"0-1\"]\n[Annotator \"c\"]\n[FEN \"{AFTER_E5}\"]\n[SetUp \"1\"]\n\
         [Termination \"time forfeit\"]\n\n\
         {{first}} 1... d6 2. b8 $5 $14 2... e6 3. e8 {{so}} 3... d5 (f6 {{or}} (d4)) 4. b5 d4\n0-1\n"
    );
    assert_eq!(rewritten(&input), expected);
    assert_eq!(rewritten(&expected), expected);
}

#[test]
fn a_long_comment_is_wrapped_where_no_line_can_be_misread() {
    let written = rewritten(&format!("e5 {{{}}} d6", "é 1-0 %a [Event \"b\"] ".repeat(40)));
    let movetext = written.split_once("\n\n").unwrap().1;
    assert!(movetext.lines().count() > 8, "{written}");
    assert!(
        movetext.lines().all(|line| line.chars().count() < 80 && !line.starts_with(['%', '['])),
        "{written}"
    );
    assert_eq!(rewritten(&written), written);
}

#[test]
fn names_and_comments_stay_text_in_a_terminal() {
    let codes = "\u{1b}[2J\u{9b}2J\u{7f}\u{202e}";
    let pgn = format!("[White \"a{codes}\"]\n\n1. e5 {{{codes}}} (d6{codes}) *\n").repeat(2);
    let input = format!("{pgn}e5{codes}\nfen,x,note{codes}\ne5,a{codes},{codes}\n");
    for command in [
        "review --nodes 10",
        "review --nodes 10 --format json",
        "review --nodes 10 --format pgn",
        "review --nodes 10 --format json --summary",
        "convert --to json",
        "analyse --depth 1",
    ] {
        let run = run(&command.split(' ').collect::<Vec<&str>>(), input.clone());
        let printed = run.lines.concat() + &run.stderr;
        assert!(printed.contains("2J"), "{command}: {printed}");
        assert!(
            !printed.contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}']),
            "{command}: {printed:?}"
        );
    }
}
