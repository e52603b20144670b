//! The exact solver, against checked values and against plain minimax.

use ninefold::{Limits, Outcome, Position, Rules, Searcher, Square, Symmetry, Value};
use proptest::prelude::*;

use crate::harness::*;

#[test]
fn every_endgame_move_has_its_checked_value() {
    let endgames = json_lines(data("endgames.jsonl").lines());
    let fens: Vec<&str> = endgames.iter().map(|endgame| text(&endgame["fen"])).collect();
    for (rules, threads) in [("standard", "1"), ("codingame", "2")] {
        let solved = run(
            &["solve", "--all-moves", "--rules", rules, "--threads", threads, "--hash", "8"],
            fens.join("\n"),
        );
        assert_eq!(solved.lines.len(), endgames.len());
        for (answer, endgame) in json_lines(&solved.lines).iter().zip(&endgames) {
            assert_eq!(answer["moves"], endgame[rules], "{}", answer["fen"]);
            let values: Vec<&str> =
                endgame[rules].as_object().unwrap().values().map(text).collect();
            let best =
                ["win", "draw", "loss"].into_iter().find(|value| values.contains(value)).unwrap();
            assert_eq!([&answer["value"], &endgame[rules][text(&answer["bestmove"])]], [best; 2]);
        }
    }
}

#[test]
fn positions_at_ply_32_have_their_checked_value() {
    let table = data("ply32.tsv");
    let (fens, values): (Vec<&str>, Vec<&str>) =
        table.lines().map(|line| line.split_once('\t').unwrap()).unzip();
    let answers = json_lines(&run(&["solve"], fens.join("\n")).lines);
    assert_eq!(answers.iter().map(|answer| text(&answer["value"])).collect::<Vec<_>>(), values);
}

#[test]
fn out_of_time_the_value_is_unknown() {
    let answers =
        json_lines(&run(&["solve", "--time", "0.01", "--all-moves"], format!("e5\n{X_WON}")).lines);
    assert!(
        answers[0]["value"] == "unknown"
            && answers[0]["bestmove"].is_null()
            && answers[0]["moves"]["d6"] == "unknown"
    );
    assert!(answers[1]["value"] == "loss" && answers[1]["bestmove"].is_null());
}

#[test]
fn go_solve_obeys_stop_and_leaves_the_search_sound() {
    let mut engine = Engine::start(&[]);
    engine.ask("go solve", "info nodes");
    let lines = engine.ask("stop", "bestmove");
    assert_eq!(starting(&lines, "info string"), ["info string value unknown"]);
    played(field(lines.last().unwrap(), "bestmove"));
    assert_eq!(
        without_times(&engine.ask("go depth 8", "bestmove")),
        without_times(&batch("go depth 8"))
    );
}

fn minimax(position: &Position, rules: Rules) -> Value {
    match position.outcome(rules) {
        Some(Outcome::Win(winner)) if winner == position.side_to_move() => Value::Win,
        Some(Outcome::Win(_)) => Value::Loss,
        Some(Outcome::Draw) => Value::Draw,
        None => position
            .legal_moves()
            .map(|square| -minimax(&after_move(position, square), rules))
            .max()
            .unwrap(),
    }
}

fn after_move(position: &Position, square: Square) -> Position {
    let mut next = *position;
    next.play(square).unwrap();
    next
}

/// The first position of a random game that is small enough for minimax. Moves that end the game
/// are put off, so that it is as often about draws and counts as about lines.
fn small_position(choices: &[prop::sample::Index]) -> Option<Position> {
    let mut position = Position::start();
    for choice in choices {
        let is_open =
            |square: &Square| position.boards()[square.board()] == ninefold::BoardState::Open;
        if Square::all()
            .filter(is_open)
            .filter(|&square| position.mark_at(square).is_none())
            .count()
            <= 10
        {
            return Some(position);
        }
        let moves: Vec<Square> = position
            .legal_moves()
            .filter(|&square| !after_move(&position, square).is_over())
            .collect();
        position = after_move(&position, *moves.get(choice.index(moves.len().max(1)))?);
    }
    None
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Every shortcut of the solver and of the search is in play in positions like these.
    #[test]
    fn solver_and_search_agree_with_minimax(choices in choices(), turn in 0..8usize) {
        let Some(position) = small_position(&choices) else { return Ok(()) };
        let mut searcher = Searcher::new(1).unwrap();
        for rules in [Rules::Standard, Rules::CodinGame] {
            searcher.set_rules(rules);
            let value = minimax(&position, rules);
            let solution = searcher.solve(&position, &Limits::default());
            prop_assert_eq!(solution.value, Some(value), "{} {}", rules, position);
            let turned = Symmetry::all().nth(turn).unwrap().position(&position);
            prop_assert_eq!(searcher.solve(&turned, &Limits::default()).value, Some(value));
            let searched = searcher.search(&position, &Limits::default());
            for square in [solution.best_move, searched.best_move()] {
                prop_assert_eq!(-minimax(&after_move(&position, square.unwrap()), rules), value, "{} {}", rules, position);
            }
        }
    }
}
