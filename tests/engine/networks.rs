//! Network files.

use crate::harness::*;

const PROBE: &str = "position startpos moves e5 d6 b8 e6 e8\neval";

#[test]
fn a_file_of_each_version_still_gives_the_same_evaluation() {
    for file in ["network-v1.nnue", "network-v2.nnue"].map(data_path) {
        let lines = batch(format!(
            "setoption name EvalFile value {file}\n{PROBE}\nsetoption name EvalFile value <empty>\neval"
        ));
        assert_eq!(lines[0], "eval cp 2 wdl 336 333 331");
        assert_eq!(lines[1], batch(PROBE)[0]);
        assert_ne!(lines[0], lines[1]);
    }
}

#[test]
fn a_network_for_one_rule_set_leaves_the_other_to_the_built_in_one() {
    let eval = |file: &str, rules: &str| {
        batch(format!(
            "setoption name EvalFile value {file}\nsetoption name Rules value {rules}\n{PROBE}"
        ))
    };
    let [both, one] = ["network-v2.nnue", "network-v3.nnue"].map(data_path);
    assert_eq!(eval(&one, "codingame"), eval(&both, "codingame"));
    assert_ne!(eval(&one, "codingame"), eval("<empty>", "codingame"));
    assert_eq!(eval(&one, "standard"), eval("<empty>", "standard"));
}

#[test]
fn the_first_released_network_evaluates_as_it_did() {
    let mut engine = Engine::start(&["--eval-file", &data_path("trained-v1.nnue")]);
    let table = data("trained-v1.tsv");
    for line in table.lines() {
        let [rules, fen, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let commands = format!("setoption name Rules value {rules}\nposition fen {fen}\neval");
        assert_eq!(engine.ask(&commands, "eval"), [expected], "{line}");
    }
    assert!(table.lines().count() > 50);
}

#[test]
fn a_bad_file_is_refused_and_the_old_network_stays() {
    let good = std::fs::read(data_path("network-v2.nnue")).unwrap();
    let patched = |at: usize, bytes: &[u8], reseal: bool| {
        let mut file = good.clone();
        file[at..at + bytes.len()].copy_from_slice(bytes);
        let end = file.len() - 4;
        let checksum = crc32fast::hash(&file[..end]).to_le_bytes();
        if reseal {
            file[end..].copy_from_slice(&checksum);
        }
        file
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a network.nnue");
    let mut engine = Engine::start(&["--eval-file", &data_path("network-v1.nnue")]);
    let before = engine.ask(PROBE, "eval");
    for (bytes, cause) in [
        (Vec::new(), "not a Ninefold network"),
        (b"some text".to_vec(), "not a Ninefold network"),
        (good[..good.len() / 2].to_vec(), "size is wrong"),
        ([&good[..], b"\n"].concat(), "size is wrong"),
        (patched(12, &[99], true), "version 99"),
        (include_bytes!("../../src/eval/nets/guide.nnue").to_vec(), "a guide for the solver"),
        (patched(28, &[0, 1], true), "accumulator has 256 units"),
        (patched(28, &[0], true), "size is wrong"),
        (patched(5_000, b"oops", false), "checksum"),
        (patched(48, &f32::NAN.to_le_bytes(), true), "out of range"),
        (patched(44, &[0], true), "not a Ninefold network"),
        (patched(48, &9_000f32.to_le_bytes(), true), "accumulator are out of range"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let lines =
            engine.ask(&format!("setoption name EvalFile value {}\neval", path.display()), "eval");
        assert!(
            lines[0].starts_with("info string error EvalFile") && lines[0].contains(cause),
            "{}",
            lines[0]
        );
        assert_eq!(lines[1..], before);
    }
}
