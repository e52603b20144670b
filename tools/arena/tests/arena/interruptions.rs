//! Ctrl-C, Ctrl-Z, and a standard error that takes nothing.

use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::*;

/// Ninefold, but it runs `on_go` before each search.
fn engine(on_go: &str) -> String {
    format!(
        "while read line; do case $line in go*) {on_go};; esac; echo $line; \
         [ \"$line\" = quit ] && exit; done | ninefold"
    )
}

fn signal(scratch: &Scratch, arena: &Child, name: &str) {
    let script = format!("kill -s {name} {}", arena.id());
    assert!(scratch.command("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn ctrl_c_prints_the_standings_without_waiting_for_a_move() {
    let scratch = Scratch::new();
    scratch.write("engine.sh", engine("grep -q 'Round \"2' out.pgn && touch stuck && sleep 1000"));
    let mut command = scratch
        .arena("match ninefold sh~engine.sh --depth 1 --timeout 9999999 --pgn out.pgn --json");
    let arena = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| scratch.path("stuck").exists());
    signal(&scratch, &arena, "INT");
    let output = arena.wait_with_output().unwrap();
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&summary["games"], &summary["stopped"]], [&json!(2), &json!("interrupted")]);
    assert_eq!(output.status.code(), Some(130));
}

#[test]
fn an_engine_that_ctrl_c_kills_has_not_crashed() {
    let scratch = Scratch::new();
    let script = "while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; \
                  go) kill -s INT $PPID; exit 130;; esac; done";
    scratch.write("engine.sh", script);
    let output =
        scratch.arena("match sh~engine.sh ninefold --depth 1 --pgn out.pgn").output().unwrap();
    assert_eq!((output.status.code(), scratch.read("out.pgn")), (Some(130), String::new()));
}

#[test]
fn ctrl_z_forfeits_nothing() {
    let scratch = Scratch::new();
    scratch.write(
        "engine.sh",
        engine("[ -e stopped ] || { kill -s TSTP $PPID; sleep 1; touch stopped; }"),
    );
    let mut command = scratch.arena(
        "match sh~engine.sh ninefold --depth 2:1 --movetime 1:1 --margin 3000 --games 1 --json",
    );
    let arena =
        command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| scratch.path("stopped").exists());
    // By the end of this, the move is past its margin.
    std::thread::sleep(Duration::from_millis(2100));
    signal(&scratch, &arena, "CONT");
    let summary: Value = serde_json::from_slice(&arena.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&summary["games"], column(&summary, "forfeits")), (&json!(1), json!([{}, {}])));
}

#[test]
fn a_match_needs_no_standard_error() {
    let (reader, closed) = std::io::pipe().unwrap();
    drop(reader);
    let full = std::fs::File::options().write(true).open("/dev/full").map(Stdio::from);
    for stderr in [closed.into()].into_iter().chain(full) {
        let scratch = Scratch::new();
        let mut command = scratch.arena(&format!("{UNEVEN} --games 2 --verbose --json"));
        let output = command.stderr(stderr).output().unwrap();
        assert!(
            output.status.success() && output.stdout.starts_with(br#"{"games":2,"#),
            "{output:?}"
        );
    }
}
