//! The dialogues in the docs. `>` lines are sent, and the others must come back.

use crate::harness::*;

/// In an expected line, `...` stands for any text. Alone, it stands for any lines.
fn matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once("...") {
        None => pattern == line,
        Some((head, tail)) => line.strip_prefix(head).is_some_and(|rest| {
            (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|rest| matches(tail, rest)))
        }),
    }
}

fn check(dialogue: &str) {
    let mut engine = Engine::start(&[]);
    let mut may_skip = false;
    for line in dialogue.lines() {
        if let Some(command) = line.strip_prefix("> ") {
            engine.send(command);
        } else if line == "..." {
            may_skip = true;
        } else {
            let mut reply = engine.line();
            while may_skip && !matches(line, &reply) {
                reply = engine.line();
            }
            assert!(matches(line, &reply), "expected '{line}' but got '{reply}' in:\n{dialogue}");
            may_skip = false;
        }
    }
}

#[test]
fn every_dialogue_is_true() {
    let mut count = 0;
    for page in [
        include_str!("../../protocol.md"),
        include_str!("../../README.md"),
        include_str!("../../docs/dialects.md"),
    ] {
        for block in page.replace('\r', "").split("```dialogue\n").skip(1) {
            check(block.split_once("```").unwrap().0);
            count += 1;
        }
    }
    assert!(count >= 8, "{count}");
}
