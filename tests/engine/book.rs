//! The opening book.

use std::collections::HashSet;
use std::time::Duration;

use ninefold::{Limits, OpeningTree, Position, Report, Rules, Searcher, Symmetry};

use crate::harness::{Engine, batch, field, json_lines, played, run};

fn timed() -> Limits {
    Limits::move_time(Duration::from_millis(20))
}

fn searcher(rules: Rules, seed: u64) -> Searcher {
    let mut searcher = Searcher::new(1).unwrap();
    searcher.set_rules(rules);
    searcher.set_seed(Some(seed));
    searcher
}

fn search(seed: u64, position: &Position, limits: &Limits) -> Report {
    searcher(Rules::CodinGame, seed).search(position, limits)
}

#[test]
fn games_follow_the_book_in_every_orientation() {
    for rules in [Rules::Standard, Rules::CodinGame] {
        for (seed, symmetry) in (1..).zip(Symmetry::all()) {
            let mut searcher = searcher(rules, seed);
            let mut position = Position::start();
            while position.ply() < 8 {
                let report = searcher.search(&position, &timed());
                let image = searcher.search(&symmetry.position(&position), &timed());
                assert_eq!(
                    (report.lines[0].depth, image.lines[0].depth),
                    (0, 0),
                    "{rules} {position}"
                );
                let known = OpeningTree::built_in(rules).moves(&position);
                let played = known.iter().find(|it| it.wdl == report.lines[0].wdl).unwrap();
                assert!(known[0].wdl.expected_score() - played.wdl.expected_score() < 0.02);
                position.play(report.best_move().unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn contempt_leaves_a_book_score_as_it_is() {
    let [plain, bold] = [0, 200].map(|percent| {
        let mut searcher = searcher(Rules::Standard, 1);
        searcher.set_contempt(percent);
        let report = searcher.search(&Position::start(), &timed());
        assert_eq!(report.lines[0].depth, 0);
        report.lines
    });
    assert_eq!(plain, bold);
}

#[test]
fn the_seed_picks_the_move() {
    let reply = |seed| search(seed, &played("e5"), &timed()).best_move();
    assert!((1..20).all(|seed| reply(seed) == reply(seed)));
    assert!((1..20).map(reply).collect::<HashSet<_>>().len() >= 4);
}

#[test]
fn a_book_move_is_one_of_the_searchmoves() {
    let position = played("e5");
    for square in position.legal_moves() {
        let mut limits = timed();
        limits.search_moves = vec![square];
        assert_eq!(search(1, &position, &limits).best_move(), Some(square));
    }
}

#[test]
fn a_book_move_names_its_reply() {
    for opening in ["", "e5", "e5 d6"] {
        let go = format!(
            "setoption name Ponder value true\nposition startpos moves {opening}\ngo movetime 20"
        );
        let lines = batch(go);
        assert_eq!([field(&lines[0], "depth"), field(&lines[0], "nodes")], ["0", "1"]);
        played(&format!(
            "{opening} {} {}",
            field(&lines[1], "bestmove"),
            field(&lines[1], "ponder")
        ));
    }
}

#[test]
fn pondering_in_the_book_thinks_and_then_plays_the_books_move() {
    let mut engine = Engine::start(&["--seed", "5"]);
    let from_book = engine.ask("position startpos moves e5\ngo movetime 20", "bestmove").pop();
    let lines = engine.ask("go ponder movetime 20", "info depth");
    assert_ne!(field(lines.last().unwrap(), "depth"), "0");
    assert_eq!(engine.ask("ponderhit", "bestmove").pop(), from_book);
}

#[test]
fn only_a_timed_search_for_one_line_uses_it() {
    let is_from_book = |options: &str, limits: &str| {
        let mut engine = Engine::start(&["--rules", "codingame"]);
        let first = engine.ask(&format!("{options}\ngo {limits}"), "info depth");
        field(first.last().unwrap(), "depth") == "0"
    };
    assert!(is_from_book("", "movetime 50"));
    assert!(is_from_book("", "p1time 1000 p2time 1000"));
    assert!(is_from_book("setoption name Rules value standard", "movetime 50"));
    assert!(is_from_book("", "movetime 60000"));
    assert!(!is_from_book("", "movetime 3600000000"));
    assert!(!is_from_book("", "movetime 50 depth 3"));
    assert!(!is_from_book("", "nodes 1000"));
    for option in ["OwnBook value false", "MultiPV value 2", "Level value 5"] {
        assert!(!is_from_book(&format!("setoption name {option}"), "movetime 50"));
    }
    let analysis = run(&["analyse", "--rules", "codingame", "--movetime", "5"], "e5\n");
    assert!(json_lines(&analysis.lines)[0]["depth"].as_u64() > Some(0));
}
