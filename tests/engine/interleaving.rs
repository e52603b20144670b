//! Random interleavings of commands, checked against the promises in `protocol.md`.
//!
//! `NINEFOLD_COMMANDS` sets how many are sent, for a long run.

use std::collections::VecDeque;
use std::time::Duration;

use ninefold::{Position, Square};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::harness::*;

/// A `go` that has not been answered.
struct Search {
    /// `None` if the only right answer is `bestmove 0000`.
    position: Option<Position>,
    /// The depth that it must reach, if nothing has stopped it.
    depth: Option<usize>,
    is_infinite: bool,
    is_pondering: bool,
}

struct Caller {
    engine: Engine,
    rng: TestRng,
    /// `None` after a refused position.
    moves: Option<Vec<Square>>,
    searches: VecDeque<Search>,
    readyoks_due: usize,
    errors_due: usize,
    /// The last `info` line with `multipv 1` since the last `bestmove`.
    info: Option<String>,
    most_threads: usize,
}

impl Caller {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn act(&mut self) {
        match self.below(20) {
            0..=5 => self.go(),
            6..=8 => self.stop(),
            9 => {
                self.engine.send("ponderhit");
                self.searches.iter_mut().for_each(|search| search.is_pondering = false);
            }
            10..=11 => {
                self.engine.send("isready");
                self.readyoks_due += 1;
            }
            12..=13 => self.set_option(),
            14..=17 => self.set_position(),
            18 => {
                self.engine.send("uginewgame");
                self.moves.iter_mut().for_each(Vec::clear);
            }
            _ => self.collect_answers(),
        }
        // A pause lets the next command land in the middle of a search.
        if self.below(4) == 0 {
            std::thread::sleep(Duration::from_micros(self.below(300) as u64));
        }
        while let Some(line) = self.engine.line_if_any() {
            self.check(line);
        }
    }

    fn go(&mut self) {
        let size = 1 + self.below(6);
        let (limit, depth) = match self.below(6) {
            0 | 1 => (format!("depth {size}"), Some(size)),
            2 => (format!("nodes {}", 300 * size), None),
            3 => (format!("movetime {}", size / 4), None),
            4 => (format!("p1time {size}5 p2time {size}5 p1inc 0"), None),
            _ => ("infinite".to_owned(), None),
        };
        let is_pondering = self.below(5) == 0;
        self.engine.send(&format!("go {} {limit}", if is_pondering { "ponder" } else { "" }));
        let position = self.moves.as_ref().map(|moves| played(&spelt(moves)));
        self.searches.push_back(Search {
            position: position.filter(|position| !position.is_over()),
            depth,
            is_infinite: limit == "infinite",
            is_pondering,
        });
    }

    fn stop(&mut self) {
        self.engine.send("stop");
        for search in &mut self.searches {
            (search.depth, search.is_infinite, search.is_pondering) = (None, false, false);
        }
    }

    fn set_option(&mut self) {
        let (name, value) = match self.below(6) {
            0 => ("Hash", (1 + self.below(2)).to_string()),
            1 => ("Threads", (1 + self.below(self.most_threads)).to_string()),
            2 => ("MultiPV", (1 + self.below(3)).to_string()),
            3 => ("Rules", ["standard", "codingame"][self.below(2)].to_owned()),
            4 => ("OwnBook", (self.below(2) == 0).to_string()),
            _ => ("Ponder", (self.below(2) == 0).to_string()),
        };
        self.engine.send(&format!("setoption name {name} value {value}"));
    }

    fn set_position(&mut self) {
        if self.below(12) == 0 {
            self.engine.send("position startpos moves e5 a1");
            (self.moves, self.errors_due) = (None, self.errors_due + 1);
            return;
        }
        let (mut position, mut moves) = (Position::start(), Vec::new());
        for _ in 0..self.below(65) {
            let legal: Vec<Square> = position.legal_moves().collect();
            let Some(&square) = legal.get(self.below(legal.len().max(1))) else { break };
            position.play(square).unwrap();
            moves.push(square);
        }
        self.engine.send(&format!("position startpos moves {}", spelt(&moves)));
        self.moves = Some(moves);
    }

    /// Waits for all that is due, so that a lost answer shows as a hang.
    fn collect_answers(&mut self) {
        if self.searches.iter().any(|search| search.is_infinite || search.is_pondering) {
            self.stop();
        }
        while !self.searches.is_empty() || self.readyoks_due + self.errors_due > 0 {
            let line = self.engine.line();
            self.check(line);
        }
    }

    fn check(&mut self, line: String) {
        let take_one = |due: &mut usize| *due = due.checked_sub(1).expect(&line);
        if line == "readyok" {
            take_one(&mut self.readyoks_due);
        } else if line.starts_with("info string error illegal move 'a1'") {
            take_one(&mut self.errors_due);
        } else if line.starts_with("info depth") {
            let position = self.searches[0].position.expect(&line);
            after(position, line.split_once(" pv ").unwrap().1);
            if field(&line, "multipv") == "1" {
                self.info = Some(line);
            }
        } else if line == "info string value draw" {
            // A proven draw ends the search before its depth.
            self.searches[0].depth = None;
        } else {
            self.check_answer(line.strip_prefix("bestmove ").expect(&line));
        }
    }

    fn check_answer(&mut self, answer: &str) {
        let search = self.searches.pop_front().expect("a bestmove that nobody asked for");
        let Some(position) = search.position else { return assert_eq!(answer, "0000") };
        assert!(!search.is_infinite && !search.is_pondering, "{answer} came before it was due");
        after(position, &answer.replace(" ponder", ""));
        let info = self.info.take().expect("a scored line comes first");
        assert!(answer.starts_with(field(&info, "pv")), "{answer} after {info}");
        // A proof may be kept from an earlier depth.
        if let Some(depth) = search.depth.filter(|_| !info.contains("mate")) {
            assert_eq!(field(&info, "depth"), depth.to_string(), "{position}: {info}");
        }
    }
}

fn spelt(moves: &[Square]) -> String {
    moves.iter().map(|square| format!("{square} ")).collect()
}

fn interleave(most_threads: usize) {
    let commands = std::env::var("NINEFOLD_COMMANDS").map_or(3_000, |count| count.parse().unwrap());
    let mut caller = Caller {
        engine: Engine::start(&["--hash", "1"]),
        rng: TestRng::from_seed(RngAlgorithm::ChaCha, &[most_threads as u8; 32]),
        moves: Some(Vec::new()),
        searches: VecDeque::new(),
        readyoks_due: 0,
        errors_due: 0,
        info: None,
        most_threads,
    };
    (0..commands).for_each(|_| caller.act());
    caller.collect_answers();
    assert_eq!(caller.engine.ask("isready\nquit", "readyok"), ["readyok"]);
    assert_eq!(caller.engine.exit_code(), Some(0));
}

#[test]
fn promises_hold_with_one_thread() {
    interleave(1);
}

#[test]
fn promises_hold_with_several_threads() {
    interleave(4);
}
