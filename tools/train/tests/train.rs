//! Tests of the `ninefold-train` binary.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use ninefold::{Network, NetworkError, OpeningTree, Position};

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold-train"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// Whether it succeeded, and all that it printed.
fn attempt(folder: &Path, arguments: &str) -> (bool, String) {
    let output = command(folder, arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn run(folder: &Path, arguments: &str) -> String {
    let (succeeded, printed) = attempt(folder, arguments);
    assert!(succeeded, "{arguments}: {printed}");
    printed
}

fn losses(printed: &str) -> Vec<f64> {
    let progress = printed.lines().filter(|line| line.contains("steps"));
    progress.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

fn with_sample_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sample.games"), include_bytes!("data/sample-v1.games")).unwrap();
    folder
}

#[test]
fn a_network_is_made_from_nothing_and_the_run_can_be_extended() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "run work --generations 1 --games 6 --nodes 50 --steps 2");
    let printed = run(folder, "run work --generations 2 --games 6 --nodes 50 --steps 2");
    assert!(
        !printed.contains("making network 1") && printed.contains("making network 2"),
        "{printed}"
    );
    Network::load(folder.join("work/network-2.nnue")).unwrap();
    assert!(fs::metadata(folder.join("work/network-2.nnue")).unwrap().len() < 3_000_000);
}

#[test]
fn shards_and_resumed_runs_play_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let selfplay = "selfplay --games 1010 --nodes 1 --seed 4";
    run(folder, &format!("{selfplay} --out whole --threads 2"));
    run(folder, &format!("{selfplay} --out parts --shard 2/2"));
    assert_eq!(fs::read_dir(folder.join("parts")).unwrap().count(), 1);
    run(folder, &format!("{selfplay} --out parts --threads 1"));
    for file in 0..3 {
        let [whole, parts] = ["whole", "parts"]
            .map(|name| fs::read(folder.join(format!("{name}/seed4-00000{file}.games"))).unwrap());
        assert!(whole == parts);
    }
}

#[test]
fn a_killed_fit_resumes_to_the_same_network() {
    let folder = with_sample_games();
    let folder = folder.path();
    let fit = "fit sample.games --steps 40 --save-every 3 --out";
    let printed = run(folder, &format!("{fit} unbroken.nnue"));
    let losses = losses(&printed);
    assert!(losses[losses.len() - 1] < 0.8 * losses[0], "{printed}");

    let mut child = command(folder, &format!("{fit} resumed.nnue")).spawn().unwrap();
    let steps_saved =
        || fs::read(folder.join("resumed.nnue.checkpoint")).map_or(0, |bytes| bytes[27]);
    while steps_saved() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        attempt(folder, "fit sample.games --steps 41 --out resumed.nnue")
            .1
            .contains("other settings")
    );
    assert!(run(folder, &format!("{fit} resumed.nnue")).contains("resuming after step"));
    assert!(
        fs::read(folder.join("resumed.nnue")).unwrap()
            == fs::read(folder.join("unbroken.nnue")).unwrap()
    );
}

#[test]
fn the_batch_size_changes_what_is_learnt_and_has_limits() {
    let folder = with_sample_games();
    let folder = folder.path();
    let network = |batch: u32| {
        run(folder, &format!("fit sample.games --steps 1 --batch {batch} --out a.nnue"));
        fs::read(folder.join("a.nnue")).unwrap()
    };
    assert!(network(1) != network(100));
    for batch in [0, 5_000_000] {
        let (succeeded, printed) =
            attempt(folder, &format!("fit sample.games --batch {batch} --out b.nnue"));
        assert!(!succeeded && printed.contains("--batch"), "{printed}");
    }
}

#[test]
fn version_1_games_are_read_whole_and_damage_is_refused() {
    let folder = with_sample_games();
    let folder = folder.path();
    assert!(
        run(folder, "fit sample.games --steps 1 --out a.nnue")
            .contains("347 positions, and 92 held out")
    );
    let good = fs::read(folder.join("sample.games")).unwrap();
    let newer = [&good[..14], &[9], &good[15..]].concat();
    for (bytes, cause) in [
        (&good[..good.len() - 9], "checksum"),
        (&newer[..], "version 9"),
        (b"e5 d6", "not a Ninefold games file"),
    ] {
        fs::write(folder.join("bad.games"), bytes).unwrap();
        let (succeeded, printed) = attempt(folder, "fit bad.games --out b.nnue");
        assert!(
            !succeeded && printed.contains("bad.games") && printed.contains(cause),
            "{printed}"
        );
    }
}

#[test]
fn a_guide_is_made_from_nothing() {
    let folder = with_sample_games();
    // Its labels come from itself, so the loss may rise over the first steps.
    let printed = run(folder.path(), "guide sample.games --steps 30 --out guide.nnue");
    let losses = losses(&printed);
    assert!(losses[losses.len() - 1] < 0.8 * losses[0], "{printed}");
    let as_player = Network::load(folder.path().join("guide.nnue"));
    assert!(matches!(as_player, Err(NetworkError::Guide)));
    run(folder.path(), "guide sample.games --from guide.nnue --steps 1 --out next.nnue");
}

#[test]
fn a_book_is_the_same_on_any_number_of_threads_and_is_never_spoilt() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let book = |flags: &str, name: &str| {
        run(folder, &format!("book --rules codingame --nodes 300 {flags} --out {name}"));
        fs::read(folder.join(name)).unwrap()
    };
    let whole = book("--positions 300 --threads 1", "whole");
    assert!(book("--positions 300 --threads 3", "threads") == whole);
    assert!(book("--positions 20", "whole") == whole);

    let (succeeded, printed) = attempt(folder, "book --rules standard --nodes 300 --out whole");
    assert!(!succeeded && printed.contains("for codingame, not standard"), "{printed}");
    assert!(fs::read(folder.join("whole")).unwrap() == whole);
}

#[test]
fn a_book_is_extended_in_shards_that_grow_different_lines() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let size = |flags: &str, name: &str| {
        run(folder, &format!("book --nodes 300 {flags} --out {name}"));
        OpeningTree::load(folder.join(name)).unwrap().positions(&Position::start())
    };
    assert_eq!([size("--positions 40", "base"), size("--positions 100", "base")], [40, 100]);
    for part in [1, 2] {
        let flags = format!("--from base --shard {part}/2 --positions 150");
        assert_eq!(size(&flags, &format!("part{part}")), 150);
    }
    assert!(size("--from part1 part2 --positions 0", "all") > 190);
}

#[test]
fn calibrate_gives_no_gap_for_a_rule_set_without_games() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let network = include_bytes!("../../../src/eval/nets/codingame.nnue");
    fs::write(folder.join("a.nnue"), network).unwrap();
    run(folder, "selfplay --no-exploring --rules codingame --games 4 --nodes 50 --out plain");
    let printed = run(folder, "calibrate plain --network a.nnue");
    assert!(printed.contains("standard: no positions"), "{printed}");
    assert_eq!(printed.matches("largest gap").count(), 1, "{printed}");
}

#[test]
fn games_begin_with_the_openings_that_are_given() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("lines.txt"), "e5 d6 a9\n").unwrap();
    run(folder, "selfplay --openings lines.txt --true-starts 1 --games 3 --nodes 50 --out games");
    let exported = run(folder, "export games");
    let games = ninefold::Records::new(exported.as_bytes()).map(|game| game.unwrap());
    let starts = Vec::from_iter(games.map(|game| game.positions()[3].to_string()));
    assert_eq!(starts, ["x8/9/9/3o5/4x4/9/9/9/9 o 2 a9"; 3]);

    fs::write(folder.join("lines.txt"), &starts[0]).unwrap();
    let (succeeded, printed) =
        attempt(folder, "selfplay --openings lines.txt --games 3 --out more");
    assert!(!succeeded && printed.contains("not a position"), "{printed}");
}
