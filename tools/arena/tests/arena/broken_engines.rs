//! Engines that fail in every way, written as shell scripts.

use serde_json::{Value, json};

use crate::harness::*;

/// An engine that shakes hands, and runs `on_go` when it is asked for a move.
fn script(on_go: &str) -> String {
    format!(
        "echo $$ >> pids\nwhile read word rest; do case $word in\n\
         ugi) echo ugiok;;\nisready) echo readyok;;\ngo) {on_go};;\nesac; done\n"
    )
}

fn is_running(pid: &str) -> bool {
    let state =
        std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

fn assert_all_end(scratch: &Scratch) {
    wait_until(|| !scratch.read("pids").lines().any(is_running));
}

#[test]
fn each_fault_forfeits_one_game_and_the_engine_restarts() {
    let patient = "--depth 1 --timeout 100000";
    let hasty = "--depth 1 --timeout 1500";
    for (engine, limits, termination) in [
        (script("exit 3"), patient, "crash"),
        (script("exec >&-; sleep 1000"), patient, "crash"),
        (script("sleep 1000 & echo $! >> pids; wait"), hasty, "stall"),
        (script("sleep 1000"), "--depth 1:1 --movetime 2:10", "time forfeit"),
        (
            script("while echo info depth 1; do sleep 0.01; done"),
            "--depth 1:1 --tc 2:0.1",
            "time forfeit",
        ),
        (
            script("yes info string a line that is long enough to make this quick"),
            patient,
            "output flood",
        ),
        (script("cat /dev/zero"), patient, "output flood"),
        (script("echo bestmove 0000"), patient, "illegal move"),
        (script("printf 'bestmove \"]}\\n'"), patient, "illegal move"),
        (script("echo bestmove a1"), patient, "illegal move"),
    ] {
        let scratch = Scratch::new();
        scratch.write("engine.sh", &engine);
        let summary =
            scratch.json(&format!("match ninefold sh~engine.sh --games 2 {limits} --pgn out.pgn"));
        assert_eq!(summary["engines"][1]["forfeits"], json!({ termination: 2 }), "{engine}");
        assert_eq!(scratch.json("report out.pgn")["engines"][0]["wins"], 2);
        assert_eq!(tags(&scratch.read("out.pgn"), "Reason").len(), 2);
        assert!(scratch.read("pids").lines().count() >= 2);
        assert_all_end(&scratch);
    }
}

#[test]
fn an_engine_that_never_starts_stops_the_match_with_its_last_words() {
    let dying = "seq 100 >&2; echo no module named torch >&2; exit 7";
    let last_words = "(exit status: 7); its error output ended: 97 | 98 | 99 | 100 | no module";
    for (engine, command, cause) in [
        (dying, "match ninefold sh~engine.sh --depth 1", last_words),
        (dying, "match ninefold sh~engine.sh --depth 1:1 --dialect 2:codingame", last_words),
        (dying, "match sh~engine.sh ninefold --depth 2:1 --dialect 1:riddles", last_words),
        (dying, "rate sh~engine.sh", last_words),
        ("exec sleep 1000", "match sh~engine.sh ninefold --timeout 100", "--dialect sets another"),
    ] {
        let scratch = Scratch::new();
        scratch.write("engine.sh", engine);
        let output = scratch.arena(&format!("{command} --pgn out.pgn")).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(stderr.contains("sh did not start") && stderr.contains(cause), "{stderr}");
        assert_eq!((output.status.code(), scratch.read("out.pgn").as_str()), (Some(1), ""));
    }
}

#[test]
fn an_engine_that_cannot_start_again_stops_the_match_with_the_standings() {
    let scratch = Scratch::new();
    scratch.write("engine.sh", format!("[ -e pids ] && exit 4\n{}", script("exit 3")));
    let output = scratch.arena("match ninefold sh~engine.sh --depth 1 --json").output().unwrap();
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &summary["games"]), (Some(1), &json!(1)));
}

#[test]
fn a_crash_in_a_game_is_recorded_with_its_status_and_last_words() {
    let scratch = Scratch::new();
    scratch.write("engine.sh", script(r"printf '\033[31mindex out of range\n' >&2; exit 3"));
    let (_, stderr) = scratch.run("match ninefold sh~engine.sh --depth 1 --games 1 --pgn out.pgn");
    let pgn = scratch.read("out.pgn");
    let reason = tags(&pgn, "Reason")[0];
    assert!(reason.contains("(exit status: 3)") && reason.ends_with("out of range"), "{reason}");
    assert!(stderr.contains("out of range") && !stderr.contains('\x1b'), "{stderr}");
}

#[test]
fn in_one_game_an_engine_that_does_not_start_loses_only_to_one_that_does() {
    let scratch = Scratch::new();
    for (engines, ranks, errors) in [
        ("false false", [0, 0], [1, 1]),
        ("false false --dialect codingame", [0, 0], [1, 1]),
        ("false ninefold", [1, 0], [1, 0]),
        ("ninefold false", [0, 1], [0, 1]),
    ] {
        let game: Value = serde_json::from_str(&scratch.run(&format!("game {engines}")).0).unwrap();
        assert_eq!([&game["ranks"], &game["errors"]], [&json!(ranks), &json!(errors)], "{engines}");
    }
}

#[test]
fn no_descendant_outlives_a_killed_arena() {
    let scratch = Scratch::new();
    scratch.write("engine.sh", script("trap '' TERM HUP; sleep 1000 & echo $! >> pids; wait"));
    let mut arena = scratch
        .arena("match sh~engine.sh sh~engine.sh --depth 1 --timeout 1000000")
        .spawn()
        .unwrap();
    wait_until(|| scratch.read("pids").lines().count() == 3);
    assert!(scratch.read("pids").lines().all(is_running));
    arena.kill().unwrap();
    arena.wait().unwrap();
    assert_all_end(&scratch);
}
