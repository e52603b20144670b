//! A result belongs to the engine that really played it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::harness::*;

const BOT: &str = "#!/bin/sh\nexec ninefold --level 1 --seed 1\n";

fn scratch_with_bot(name: &str) -> Scratch {
    let scratch = Scratch::new();
    // A file that this process writes cannot be run while another test's child holds it open.
    scratch.write("source", BOT);
    assert!(scratch.command("cp").args(["source", name]).status().unwrap().success());
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    scratch
}

#[test]
fn a_changed_engine_does_not_inherit_the_old_ones_games() {
    for (engine, file) in [
        ("./bot", "bot"),
        ("sh~bot", "bot"),
        ("./bot~--weights~net", "net"),
        ("./bot~--weights=net", "net"),
    ] {
        let scratch = scratch_with_bot("bot");
        scratch.write("net", "");
        let arguments = format!("match {engine} ninefold --depth 1 --pgn out.pgn --games");
        scratch.run(&format!("{arguments} 2"));
        let before = scratch.read("out.pgn");
        scratch.write(file, scratch.read(file) + "# changed\n");

        let stderr = scratch.refusal(&format!("{arguments} 2"));
        assert!(stderr.contains("has changed") && stderr.contains("new --pgn file"), "{stderr}");
        assert_eq!(scratch.read("out.pgn"), before);
        scratch.run(&format!("{arguments} 4 --ignore-changes"));
        assert_eq!(column(&scratch.json("report out.pgn"), "games"), json!([4, 4]));
    }
}

#[test]
fn a_bot_that_is_rebuilt_during_a_match_stops_it() {
    let scratch = Scratch::new();
    scratch.write("bot", format!("echo '# rebuilt' >> bot\n{BOT}"));
    let flags = "--dialect 1:codingame --movetime 1:60000 --depth 1 --pgn out.pgn";
    assert!(scratch.refusal(&format!("match sh~bot ninefold {flags}")).contains("changed during"));
    assert_eq!(tags(&scratch.read("out.pgn"), "Round"), ["1"]);
}

#[test]
fn report_keeps_apart_engines_that_share_a_name() {
    let scratch = Scratch::new();
    for (script, text, pgn) in [("a.sh", "", 1), ("b.sh", "", 2), ("b.sh", "# changed", 3)] {
        scratch.write(script, format!("{BOT}{text}"));
        scratch.run(&format!("match sh~{script} ninefold --depth 1 --games 2 --pgn {pgn}.pgn"));
    }
    let (table, _) = scratch.run("report 1.pgn 2.pgn");
    assert!(table.contains("sh (sh a.sh)") && table.contains("sh (sh b.sh)"), "{table}");
    assert_eq!(column(&scratch.json("report 2.pgn 3.pgn"), "games"), json!([2, 4, 2]));
}

#[test]
fn each_engine_runs_in_its_own_folder() {
    let scratch = scratch_with_bot("bot");
    for folder in ["old", "new"] {
        fs::create_dir(scratch.path(folder)).unwrap();
        scratch.write(&format!("{folder}/run.sh"), "touch ran; exec ../bot");
    }
    scratch.run("match sh~run.sh ../bot --dir 1:old --dir 2:new --depth 1 --games 1");
    assert!(scratch.path("old/ran").exists() && !scratch.path("new/ran").exists());
}
