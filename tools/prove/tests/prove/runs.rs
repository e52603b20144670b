use std::collections::HashSet;
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use crate::harness::*;

const SMALL_JOBS: &str = "run p --rules codingame --job-nodes 20000 --hash 1";

#[test]
fn endgames_get_their_checked_value_and_a_certificate_that_passes() {
    let endgames = fs::read_to_string(manifest().join("../../tests/data/endgames.jsonl")).unwrap();
    let (mut seen, mut parts) = (HashSet::new(), 0);
    for line in endgames.lines() {
        let endgame: Value = serde_json::from_str(line).unwrap();
        for rules in ["standard", "codingame"] {
            let moves = endgame[rules].as_object().unwrap();
            let is_reached = |value: &&str| moves.values().any(|known| known == value);
            let value = ["win", "draw", "loss"].into_iter().find(is_reached).unwrap();
            let fen = endgame["fen"].as_str().unwrap();
            if seen.insert((rules, value, fen.contains(" x "))) {
                let scratch = Scratch::new();
                let run = format!("run p --rules {rules} --job-nodes 3000 --hash 1 --threads 2");
                assert_eq!(scratch.ok(&run, Some(fen))["value"], value, "{rules} {fen}");
                let checked = scratch.ok("check p", None);
                assert_eq!([&checked["value"], &checked["fen"]], [value, fen]);
                parts += checked["parts"].as_u64().unwrap();
            }
        }
    }
    assert!(seen.len() >= 10 && parts > 3 * seen.len() as u64, "{seen:?} {parts}");
}

#[test]
fn a_finished_game_is_proved_too() {
    let scratch = Scratch::new();
    let fen = "x3x2o1/8x/ooooooox1/ox3oxxx/xo1xoxo1o/2ooxxx2/x1xx1ox2/xoo1oooxo/xx2xo2x x 25 e5";
    assert_eq!(scratch.ok("run p --hash 1", Some(fen))["value"], "loss");
    assert_eq!(scratch.ok("check p", None)["value"], "loss");
}

#[test]
fn a_killed_run_goes_on_and_repeats_no_finished_job() {
    let scratch = Scratch::new();
    let mut child = scratch.command(SMALL_JOBS, Some(WON)).spawn().unwrap();
    while scratch.files("results", ".json").len() < 5 && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let kept = scratch.files("results", ".json");
    let read = || kept.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>();
    let before = read();

    assert_eq!(scratch.ok(SMALL_JOBS, Some(WON))["value"], "win");
    // A result has its job's time in it, so one that was done again would differ.
    assert_eq!(read(), before);
    assert_eq!(scratch.ok("check p", None)["value"], "win");
}

#[test]
fn rounds_of_files_survive_lost_workers_and_duplicates() {
    let scratch = Scratch::new();
    let hand_out = "run p --rules codingame --job-nodes 100000 --hand-out";
    for round in 0.. {
        let state = scratch.ok(hand_out, Some(WON));
        let jobs = fs::read_to_string(scratch.path("jobs.jsonl")).unwrap();
        assert_eq!(state["jobs_ready"], jobs.lines().count());
        if jobs.is_empty() {
            assert!(state["value"] == "win" && round > 2, "{state}");
            break;
        }
        assert!(state["value"] == "unknown" && round < 200);
        scratch.fails("check p", None, "no finished proof");
        scratch.ok("work p --hash 1 --shard 1/2", None);
        if round % 3 != 1 {
            scratch.ok("work p --hash 1 --shard 2/2", None);
        }
        let result = &scratch.files("results", ".json")[0];
        fs::copy(result, scratch.path(&format!("results/z copy {round}.json"))).unwrap();
    }
    assert_eq!(scratch.ok("check p", None)["value"], "win");
}

#[test]
fn a_run_of_version_1_goes_on_from_its_jobs_and_results() {
    let scratch = Scratch::with_sample("run-v1");
    let before = scratch.files("results", ".json").len();
    scratch.ok("work p --hash 1", None);
    assert!(scratch.files("results", ".json").len() > before);
    assert_eq!(scratch.ok("run p --hash 1", None)["value"], "draw");
    assert_eq!(scratch.ok("check p", None)["value"], "draw");
}

#[test]
fn results_that_disagree_stop_the_run() {
    let scratch = Scratch::with_sample("run-v1");
    let other = scratch.path("results/other.json");
    fs::copy(&scratch.files("results", ".no.json")[0], &other).unwrap();
    replace_in(&other, r#""wins":false"#, r#""wins":true"#);
    scratch.fails("run p --hash 1", None, "two results disagree about");
}

#[test]
fn a_lost_part_is_made_again() {
    let scratch = Scratch::with_sample("run-v1");
    scratch.ok("run p --hash 1", None);
    scratch
        .files("certificate", ".gz")
        .iter()
        .step_by(2)
        .for_each(|it| fs::remove_file(it).unwrap());
    scratch.fails("check p", None, "is missing");
    scratch.ok("run p --hash 1", None);
    assert_eq!(scratch.ok("check p", None)["value"], "draw");
}

#[test]
fn a_write_that_fails_stops_the_run_and_spoils_nothing() {
    let scratch = Scratch::new();
    scratch.ok("run p --rules codingame --hand-out", Some(WON));
    fs::write(scratch.path("certificate"), "in the way").unwrap();
    scratch.fails(SMALL_JOBS, None, "cannot write");
    fs::remove_file(scratch.path("certificate")).unwrap();
    assert_eq!(scratch.ok("run p --hash 1", None)["value"], "win");
    assert_eq!(scratch.ok("check p", None)["value"], "win");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    scratch.fails("run p", None, "--position");
    scratch.fails("run p", Some("e5 e5"), "the square is taken");
    scratch.fails("run p", Some("e5\nd4"), "more than one");
    assert!(!scratch.path("").exists());

    let scratch = Scratch::with_sample("run-v1");
    scratch.fails("run p", Some("e5"), "holds the proof of");
    scratch.fails("run p --rules codingame", None, "under standard");
    let lock = fs::File::create(scratch.path("lock")).unwrap();
    lock.lock().unwrap();
    scratch.fails("run p", None, "another run");

    // That lock may outlive its file, in a process that another test is starting.
    let scratch = Scratch::with_sample("run-v1");
    fs::write(scratch.path("results/cut.json"), r#"{"version":1,"ru"#).unwrap();
    scratch.fails("run p", None, "cut.json");
    replace_in(&scratch.path("proof.json"), r#""version":1"#, r#""version":2"#);
    scratch.fails("run p", None, "format version 2");
}

#[test]
fn a_resumed_run_keeps_its_job_size_and_heeds_a_records_rules() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{SMALL_JOBS} --hand-out").replace(" --hash 1", ""), Some(WON));
    scratch.ok("run p --hand-out", None);
    assert!(fs::read_to_string(scratch.path("jobs.jsonl")).unwrap().contains("\"budget\":20000"));
    let record = format!("{{\"fen\":\"{WON}\",\"rules\":\"standard\"}}");
    scratch.fails("run p --hand-out", Some(&record), "under codingame");
}

#[test]
fn a_damaged_part_is_mended_and_only_our_own_files_are_touched() {
    let scratch = Scratch::new();
    scratch.ok(SMALL_JOBS, Some(WON));
    let parts = scratch.files("certificate", ".gz");
    let largest = parts.iter().max_by_key(|part| part.metadata().unwrap().len()).unwrap();
    fs::write(largest, &fs::read(largest).unwrap()[..40]).unwrap();
    let shadow = format!("certificate/._{}", largest.file_name().unwrap().display());
    let others = ["certificate/notes.gz", &shadow, "results/._a.json", "results/notes.partial"];
    for name in others.into_iter().chain(["certificate/.tmpAbC123.partial"]) {
        fs::write(scratch.path(name), b"\0\x05\x16\x07").unwrap();
    }
    scratch.ok("run p --hash 1", None);
    assert_eq!(scratch.ok("check p", None)["value"], "win");
    assert!(others.iter().all(|name| scratch.path(name).exists()));
    assert!(scratch.files("certificate", ".partial").is_empty());
}
