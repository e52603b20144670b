//! Levels, review and `play`.

use std::collections::HashSet;

use ninefold::{Limits, Outcome, Player, Position, Rules, Searcher, Square};
use serde_json::json;

use crate::harness::*;

fn game_between(searchers: &mut [Searcher; 2]) -> (Vec<Square>, Outcome) {
    searchers.iter_mut().for_each(Searcher::new_game);
    let (mut position, mut moves) = (Position::start(), Vec::new());
    while let Some(square) =
        searchers[position.side_to_move().index()].search(&position, &Limits::default()).best_move()
    {
        position.play(square).unwrap();
        moves.push(square);
    }
    (moves, position.outcome(Rules::Standard).unwrap())
}

fn at_levels(levels: [u8; 2]) -> [Searcher; 2] {
    levels.map(|level| {
        let mut searcher = Searcher::new(1).unwrap();
        searcher.set_level(level);
        searcher
    })
}

#[test]
fn levels_vary_from_game_to_game_unless_seeded() {
    let mut searchers = at_levels([2, 4]);
    let distinct = |searchers: &mut [Searcher; 2]| {
        (0..4).map(|_| game_between(searchers).0).collect::<HashSet<_>>().len()
    };
    assert!(distinct(&mut searchers) > 1);
    searchers.iter_mut().for_each(|searcher| searcher.set_seed(Some(7)));
    assert_eq!(distinct(&mut searchers), 1);
}

#[test]
fn a_much_higher_level_wins_even_as_o() {
    let mut searchers = at_levels([1, 7]);
    for seed in 1..=5 {
        searchers.iter_mut().for_each(|searcher| searcher.set_seed(Some(seed)));
        assert_eq!(game_between(&mut searchers).1, Outcome::Win(Player::O));
    }
}

#[test]
fn a_level_ignores_the_machine_and_takes_a_win_in_one() {
    let before_win = X_WON.strip_suffix(" i8").unwrap();
    for level in 1..=9 {
        let script = format!(
            "setoption name Level value {level}\nsetoption name Seed value 5\nposition startpos moves e5 d6\n\
             go movetime 100000\ngo movetime 0\nposition startpos moves {before_win}\ngo depth 9"
        );
        let plain = without_times(&batch(script.clone()));
        let other = without_times(
            &run(&["--threads", "3", "--hash", "1", "--simd", "portable"], script).lines,
        );
        assert_eq!(plain, other);
        played(&format!("e5 d6 {}", field(&plain[3], "bestmove")));
        assert_eq!(plain[5], "bestmove i8");
    }
}

#[test]
fn facts_are_those_of_the_position_after_the_move() {
    for (moves, square, facts) in [
        ("", "e5", "none"),
        ("d6 b8 e6 e8", "f6", "wins-board takes-centre"),
        ("d6 b8 e6", "e8", "sends-to-winnable"),
        ("d6 b8 f4 h2", "e5", "wins-board takes-centre gives-free-move"),
        ("d6 b8 f6 h8 f5 h5 e4 e2 e5 e6 e8 d5 b5 d4 b2", "f4", "draws-board"),
        ("a8 a6 b8 d6 c8 h6 d8 b6 e8 e6", "f8", "wins-board makes-threat"),
        ("a8 a6 b8 d6 c8 h6 d8 b6 e8 e6 f8 i6 g8 c6 h8 f6", "i8", "wins-board"),
        ("d6 b8 e6 e7", "e2", "forces-block"),
    ] {
        let lines = batch(format!("position startpos moves {moves}\nquery facts {square}"));
        assert_eq!(lines, [format!("response {facts}")], "{moves} {square}");
    }
    assert_eq!(batch("moves e5\nquery facts a1")[1], "response none");
}

/// A game that ends with a move that the checked values call a loss, where a win was to be had.
fn game_with_a_blunder() -> (String, serde_json::Value) {
    let endgame = json_lines(data("endgames.jsonl").lines()).remove(2);
    assert_eq!([&endgame["standard"]["b9"], &endgame["standard"]["h7"]], ["loss", "win"]);
    (format!("{} b9", text(&endgame["moves"])), endgame["standard"].clone())
}

#[test]
fn review_marks_a_proven_blunder_and_names_a_better_move() {
    let (moves, values) = game_with_a_blunder();
    let game =
        json_lines(&run(&["review", "--format", "json", "--nodes", "30000"], moves.clone()).lines)
            .remove(0);
    let reviewed = game["moves"].as_array().unwrap();
    let last = reviewed.last().unwrap();
    assert_eq!(reviewed.len(), moves.split(' ').count());
    assert_eq!(
        [&last["before"]["proven"], &last["after"]["proven"], &last["mark"]],
        ["win", "loss", "blunder"]
    );
    assert_eq!(values[text(&last["better"])], "win");
    assert_eq!(reviewed[0]["before"]["proven"], json!(null));
}

#[test]
fn review_writes_text_a_graph_and_pgn_that_reads_back() {
    let (moves, _) = game_with_a_blunder();
    let input = format!("[White \"<b> \\\"A\\\"\"]\n[Black \"B\"]\n\n{moves} {{mine}} *");
    let output = |format: &str| {
        run(&["review", "--format", format, "--nodes", "30000"], input.clone()).lines.join("\n")
    };
    assert!(output("text").contains("21. b9??"));
    assert!(output("svg").starts_with("<svg") && output("svg").contains("21. b9?? blunder"));
    let pgn = output("pgn");
    assert!(
        pgn.contains("b9 $4 {win to loss; blunder")
            && pgn.contains("; mine}")
            && pgn.contains("<b> \\\"A\\\""),
        "{pgn}"
    );
    assert_eq!(run(&["convert"], pgn).lines, [played(&moves).to_string()]);
}

#[test]
fn review_reads_the_pgn_of_cutegames() {
    let pgn = "[Event \"?\"]\n[Site \"CuteGames\"]\n[Result \"0-1\"]\n[FEN \"9/9/9/5x3/9/9/9/9/9 o 1 f6\"]\n\n1... h7 2. e2 0-1\n\n\n";
    let games =
        json_lines(&run(&["review", "--format", "json", "--nodes", "100"], pgn.repeat(2)).lines);
    assert_eq!(
        (games.len(), text(&games[1]["moves"][0]["side"]), text(&games[1]["moves"][1]["move"])),
        (2, "o", "e2")
    );
}

#[test]
fn a_whole_game_is_played_through_a_pipe() {
    let mut engine = Engine::start(&["play", "--side", "o", "--level", "6", "--seed", "1"]);
    let mut position = Position::start();
    loop {
        let mut lines = vec![engine.line()];
        while !["You are", "has won", "is drawn"]
            .iter()
            .any(|end| lines.last().unwrap().contains(end))
        {
            lines.push(engine.line());
        }
        let screen = lines.join("\n");
        assert!(!screen.contains('\u{1b}'));
        if let Some((_, rest)) = screen.split_once("Ninefold plays ") {
            position = after(position, &rest[..2]);
        }
        let Some(square) = position.legal_moves().next() else {
            return assert!(screen.contains("X has won"), "{screen}");
        };
        assert_eq!(screen.matches(" * ").count(), position.legal_moves().count(), "{screen}");
        position.play(square).unwrap();
        engine.send(&square.to_string());
    }
}

#[test]
fn play_saves_loads_undoes_and_overwrites_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, other] =
        ["my game.pgn", "notes.txt"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&other, "precious").unwrap();
    let script =
        format!("undo\ne5\ne5\nxyz\nsave {saved}\nsave {other}\nload {other}\nundo\nmoves\nquit");
    let first = run(&["play", "--level", "2", "--color", "always"], script).lines.join("\n");
    for said in [
        "no move to take back",
        "square is taken",
        "'xyz' is not a square",
        "Saved.",
        "holds something else",
        "'precious'",
        "a9 b9 c9 a8",
        "\u{1b}[",
    ] {
        assert!(first.contains(said), "{said}: {first}");
    }
    assert_eq!(std::fs::read_to_string(&other).unwrap(), "precious");
    let second =
        run(&["play", "--side", "o"], format!("load {saved}\nhint\nsave {saved}")).lines.join("\n");
    for said in ["You are X, against level 2", "Try ", "Saved."] {
        assert!(second.contains(said), "{said}: {second}");
    }
}
