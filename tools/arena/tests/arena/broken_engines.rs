//! Engines that fail in every way, written as shell scripts.

use serde_json::json;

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
        ("echo $$ >> pids".to_owned(), patient, "crash"),
        (script("sleep 1000 & echo $! >> pids; wait"), hasty, "stall"),
        ("echo $$ >> pids; exec sleep 1000".to_owned(), hasty, "stall"),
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
