//! The built-in puzzles, and the command that makes them.

use std::process::Command;

use ninefold::{Limits, Position, Searcher};
use serde_json::Value;

fn make(arguments: &[&str]) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_ninefold-board")).args(arguments).output();
    serde_json::from_slice(&output.unwrap().stdout).unwrap()
}

/// Each stated value is solved again, and so is the position after each refutation.
fn check(puzzle: &Value, solver: &mut Searcher) {
    let position: Position = puzzle["fen"].as_str().unwrap().parse().unwrap();
    for (square, solution) in solver.solve_moves(&position, &Limits::default()) {
        let (name, value) = (square.to_string(), solution.value.unwrap().to_string());
        assert_eq!(puzzle["answer"] == name, puzzle["value"] == value, "{puzzle}");
        let refutation = &puzzle["refutations"][&name];
        if let Some(reply) = refutation[1].as_str() {
            let mut end = position;
            end.play(square).and_then(|()| end.play(reply.parse().unwrap())).unwrap();
            assert_eq!(solver.solve(&end, &Limits::default()).value, solution.value);
            assert_eq!(refutation[0], value);
        }
    }
}

#[test]
fn new_puzzles_and_built_in_ones_have_one_proven_answer() {
    for (rules, file) in [
        ("standard", include_str!("../../web/data/puzzles-standard.json")),
        ("codingame", include_str!("../../web/data/puzzles-codingame.json")),
    ] {
        let built_in: Vec<Value> = serde_json::from_str(file).unwrap();
        let new = make(&["puzzles", "--count", "3", "--seed", "2", "--rules", rules]);
        assert_eq!((built_in.len(), new.as_array().unwrap().len()), (500, 3));
        let mut solver = Searcher::new(1).unwrap();
        solver.set_rules(rules.parse().unwrap());
        for puzzle in built_in.iter().step_by(10).chain(new.as_array().unwrap()) {
            check(puzzle, &mut solver);
        }
    }
}
