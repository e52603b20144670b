//! Answers that agree with each other, and with the exact values.

use std::time::Duration;

use ninefold::{Evaluation, Limits, Line, Position, Rules, Searcher, Symmetry, Value};

use crate::harness::*;

const RULES: [Rules; 2] = [Rules::Standard, Rules::CodinGame];

fn endgames() -> Vec<(Position, serde_json::Value)> {
    let with_position = |line: serde_json::Value| (text(&line["fen"]).parse().unwrap(), line);
    json_lines(data("endgames.jsonl").lines()).into_iter().map(with_position).collect()
}

fn is_proven_draw(line: &Line) -> bool {
    line.wdl.draw == 1.0
}

#[test]
fn lines_of_one_depth_come_best_first_and_after_deeper_ones() {
    let mut searcher = Searcher::new(1).unwrap();
    searcher.set_multi_pv(81);
    let middlegames = data("ply28.txt");
    let fens = middlegames
        .lines()
        .chain(["6x1x/1x1x3o1/ooo2o3/o2xo4/2o2oxxo/2x5x/xx4o1o/7ox/o1xx1xoox x 17 h8"]);
    let endgames = endgames().into_iter().take(40).map(|(position, _)| position);
    for position in fens.map(|fen| fen.parse().unwrap()).chain(endgames) {
        for nodes in [0, 40, 2_000, 9_000] {
            let lines = searcher.search(&position, &Limits::nodes(nodes)).lines;
            assert_eq!(lines.len(), position.legal_moves().count());
            let rank = |line: &Line| match line.evaluation {
                Evaluation::Win(_) => (1, 0, 1.0),
                Evaluation::Centipawns(_) => (0, line.depth, line.wdl.expected_score()),
                Evaluation::Loss(_) => (-1, 0, 0.0),
            };
            let ranks = lines.iter().map(rank);
            assert!(ranks.is_sorted_by(|a, b| (a.0, a.1, a.2 + 1e-9) >= *b), "{position} {nodes}");
        }
    }
}

#[test]
fn moves_that_mirror_each_other_get_one_score() {
    let mut searcher = Searcher::new(1).unwrap();
    let corners = ["d6", "f6", "d4", "f4"].map(|square| square.parse().unwrap());
    let alone = corners.map(|square| {
        let mut limits = Limits::depth(8);
        limits.search_moves = vec![square];
        searcher.new_game();
        let line = searcher.search(&played("e5"), &limits).lines.remove(0);
        assert_eq!(line.moves[0], square);
        line.evaluation
    });
    assert_eq!(alone, [alone[0]; 4]);

    searcher.set_multi_pv(81);
    let lines = searcher.search(&Position::start(), &Limits::depth(5)).lines;
    let line_of = |square| lines.iter().find(|line| line.moves[0] == square).unwrap();
    assert_eq!(lines.len(), 81);
    for line in &lines {
        line.moves.iter().fold(Position::start(), |from, square| after(from, &square.to_string()));
        for symmetry in Symmetry::all() {
            assert_eq!(line_of(symmetry.square(line.moves[0])).evaluation, line.evaluation);
        }
    }
}

#[test]
fn mirror_images_of_a_position_get_mirror_images_of_one_answer() {
    let mut searcher = Searcher::new(1).unwrap();
    let position = played("e5 d6 b8 e6 f9");
    let expected = searcher.search(&position, &Limits::nodes(5_000)).lines.remove(0);
    for symmetry in Symmetry::all() {
        searcher.new_game();
        let line =
            searcher.search(&symmetry.position(&position), &Limits::nodes(5_000)).lines.remove(0);
        let moves: Vec<_> = expected.moves.iter().map(|&square| symmetry.square(square)).collect();
        assert_eq!((line.evaluation, line.moves), (expected.evaluation, moves));
    }
}

/// With a time limit the search also sets traps, which must never cost the draw.
#[test]
fn draws_are_proven_and_only_draws() {
    let mut searcher = Searcher::new(1).unwrap();
    let mut timed = Limits::move_time(Duration::MAX);
    timed.nodes = Some(30_000);
    for (lines, limits) in [(1, timed), (3, Limits::nodes(30_000))] {
        searcher.set_multi_pv(lines);
        let mut proven = 0;
        for rules in RULES {
            searcher.set_rules(rules);
            for (position, endgame) in endgames().iter().take(100) {
                let values = endgame[rules.to_string()].as_object().unwrap();
                let report = searcher.search(position, &limits);
                for line in report.lines.iter().filter(|line| is_proven_draw(line)) {
                    assert_eq!(values[&line.moves[0].to_string()], "draw", "{rules} {position}");
                    proven += 1;
                }
            }
        }
        assert!(proven > 20, "{proven}");
    }
}

#[test]
fn a_proven_draw_is_named_and_played_at_once() {
    let mut searcher = Searcher::new(1).unwrap();
    let is_small_draw = |position: &Position| {
        searcher.solve(position, &Limits::nodes(500)).value == Some(Value::Draw)
    };
    let draws: Vec<Position> =
        endgames().into_iter().map(|(position, _)| position).filter(is_small_draw).collect();
    assert!(draws.len() > 3);
    for position in draws {
        let lines = batch(format!(
            "setoption name ShowWDL value true\nposition fen {position}\ngo movetime 99999999"
        ));
        assert_eq!(starting(&lines, "info string"), ["info string value draw"], "{position}");
        assert!(final_infos(&lines)[0].contains("cp 0 wdl 0 1000 0"), "{lines:?}");
    }
}

#[test]
fn a_solve_with_no_limit_that_applies_still_ends() {
    for words in ["depth 5", "mate 3", "p2time 1000", "quickly"] {
        let lines = batch(format!("go solve {words}"));
        assert!(lines.contains(&"info string value unknown".to_owned()), "{lines:?}");
        played(field(lines.last().unwrap(), "bestmove"));
    }
}

#[test]
fn a_solve_claims_no_shorter_loss_than_the_longest_defence() {
    let mut searcher = Searcher::new(1).unwrap();
    let mut engine = Engine::start(&[]);
    let mut losses = 0;
    for (position, _) in endgames() {
        let report = searcher.search(&position, &Limits::nodes(5_000));
        let (Evaluation::Loss(longest), true) = (report.lines[0].evaluation, report.nodes < 5_000)
        else {
            continue;
        };
        let lines = engine.ask(&format!("position fen {position}\ngo solve"), "bestmove");
        let claimed: i64 = field(final_infos(&lines)[0], "mate").parse().unwrap();
        assert!(-claimed >= longest.into(), "{position}");
        losses += 1;
    }
    assert!(losses > 3, "{losses}");
}

#[test]
fn a_command_of_one_word_is_obeyed_whatever_follows_it() {
    let lines = batch("isready now\nugi please");
    assert_eq!(
        lines[..2],
        ["info string error unexpected 'now' at the end of the command", "readyok"]
    );
    assert_eq!(lines.last().unwrap(), "ugiok");
    let mut engine = Engine::start(&[]);
    engine.ask("go infinite\nisready now", "readyok");
    engine.ask("stop it", "bestmove");
    engine.send("quit now");
    assert_eq!(engine.exit_code(), Some(0));
}
