//! The order in which commands take effect, and how searches and the program end.

use std::io::{BufRead, BufReader, Read, Write};

use crate::harness::*;

fn final_depths(lines: &[String]) -> Vec<&str> {
    final_infos(lines).into_iter().map(|info| field(info, "depth")).collect()
}

#[test]
fn a_piped_batch_runs_every_search_in_full_and_in_order() {
    let lines = batch(
        "go depth 9\nquery fen\nposition startpos moves e5\ngo depth 8\nquery p1turn\nnonsense",
    );
    assert_eq!(final_depths(&lines), ["9", "8"]);
    let first_words: Vec<&str> =
        without_search_info(&lines).iter().map(|line| &line[..4]).collect();
    assert_eq!(first_words, ["best", "resp", "best", "resp", "info"]);
    played(&format!("e5 {}", field(starting(&lines, "bestmove")[1], "bestmove")));
}

#[test]
fn isready_is_answered_while_the_search_goes_on() {
    for search in ["go infinite", "go depth 100"] {
        let mut engine = Engine::start(&[]);
        engine.send(&format!("{search}{}", "\nisready".repeat(1_000)));
        for _ in 0..1_000 {
            assert_eq!(without_search_info(&engine.until("readyok")), ["readyok"]);
        }
        assert!(engine.line().starts_with("info depth"));
        let lines = engine.ask("stop\nisready", "readyok");
        assert!(lines[lines.len() - 2].starts_with("bestmove"));
    }
}

#[test]
fn stop_ends_every_earlier_search_and_no_later_one() {
    let lines = batch("stop\ngo infinite\ngo depth 100\ngo ponder\nstop\nstop\ngo depth 9");
    assert_eq!(starting(&lines, "bestmove").len(), 4);
    assert_eq!(final_depths(&lines)[3], "9");
}

#[test]
fn quit_answers_every_earlier_search_and_exits() {
    let mut engine = Engine::start(&[]);
    engine.send("go infinite\ngo depth 100\nquit\ngo depth 100");
    engine.until("bestmove");
    engine.until("bestmove");
    assert_eq!(engine.exit_code(), Some(0));
}

#[test]
fn the_end_of_input_stops_only_what_would_never_end() {
    let lines = batch("go infinite\ngo\ngo ponder p1time 100000000\ngo depth 9");
    assert_eq!(starting(&lines, "bestmove").len(), 4);
    assert_eq!(final_depths(&lines)[3], "9");
}

#[test]
fn wait_holds_back_later_commands() {
    let lines = batch("go infinite\nwait\ngo depth 10\nwait\nisready\nstop\nquit");
    assert_eq!(final_depths(&lines)[1], "10");
    assert_eq!(lines.last().unwrap(), "readyok");
}

#[test]
fn an_open_ended_search_holds_its_move_until_told() {
    for (search, release) in [
        ("go infinite depth 3", "stop"),
        ("go ponder depth 3", "ponderhit"),
        ("go ponder depth 3", "stop"),
    ] {
        let mut engine = Engine::start(&[]);
        engine.ask(search, "info depth 3");
        assert_eq!(engine.ask("query p1turn\nisready", "readyok"), ["response true", "readyok"]);
        engine.send(release);
        assert!(engine.line().starts_with("bestmove"));
    }
}

#[test]
fn the_clock_starts_at_ponderhit() {
    for search in ["go ponder p1time 0 p2time 0", "go ponder movetime 1", "go ponder"] {
        let mut engine = Engine::start(&["--own-book", "false"]);
        assert!(starting(&engine.ask(search, "info depth"), "bestmove").is_empty());
        assert!(field(&engine.line(), "depth").parse::<u32>().unwrap() > 1);
        engine.ask("ponderhit", "bestmove");
    }
}

#[test]
fn a_flood_behind_an_infinite_search_cannot_hide_the_stop() {
    let lines =
        batch(format!("go infinite\n{}stop\nquery gameover", "uginewgame\n".repeat(21_000)));
    assert_eq!(starting(&lines, "bestmove").len(), 1);
    assert_eq!(lines.last().unwrap(), "response false");
}

#[test]
fn quit_lets_a_short_perft_finish_and_ends_a_long_one() {
    assert_eq!(batch("go perft 4\nquit").last().unwrap(), "Nodes searched: 55080");
    assert_eq!(batch("go perft 30\nquit"), ["info string perft stopped"]);
}

#[test]
fn nothing_is_printed_before_the_first_command() {
    assert_eq!(batch(""), [""; 0]);
    assert_eq!(batch("\n \nisready"), ["readyok"]);
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = spawn(&[]);
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "go infinite").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(wait(&mut child), Some(0));
    let mut stderr = String::new();
    child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
    assert_eq!(stderr, "");
}

#[test]
fn the_log_file_gets_the_whole_dialogue() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dialogue.log");
    let run = run(&["--log-file", path.to_str().unwrap()], "isready\ngo depth 1");
    let log = std::fs::read_to_string(path).unwrap();
    assert!(log.contains("< isready") && log.contains("< go depth 1"), "{log}");
    assert!(run.lines.iter().all(|line| log.contains(&format!("> {line}\n"))), "{log}");
    assert_eq!((run.lines.len(), run.stderr.as_str()), (3, ""));
}
