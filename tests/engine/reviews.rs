//! What `review` must never say, and its summary.

use ninefold::{Square, Symmetry};
use serde_json::{Value, json};

use crate::harness::*;

fn reviews(arguments: &[&str], input: String) -> Vec<Value> {
    json_lines(
        &run(&[&["review", "--format", "json", "--hash", "4"], arguments].concat(), input).lines,
    )
}

#[test]
fn no_move_is_a_blunder_when_every_move_loses() {
    let mut games = Vec::new();
    for endgame in json_lines(data("endgames.jsonl").lines()) {
        let values = endgame["standard"].as_object().unwrap();
        if values.values().all(|value| value == "loss") {
            games.extend(
                values.keys().map(|square| format!("{} moves {square}", text(&endgame["fen"]))),
            );
        }
    }
    games.truncate(100);
    let reviewed = reviews(&["--nodes", "100"], games.join("\n"));
    assert_eq!(reviewed.len(), 100);
    for game in reviewed {
        assert_ne!(game["moves"][0]["mark"], "blunder", "{game}");
    }
}

#[test]
fn mirror_images_get_one_verdict_and_none_is_better_than_another() {
    for game in ["e5 d6", "e5 e6", "a9", "e5 d6 b8 f4"] {
        let image = |symmetry: Symmetry, moves: &str| {
            let squares =
                moves.split(' ').map(|square| symmetry.square(square.parse::<Square>().unwrap()));
            squares.map(|square| square.to_string()).collect::<Vec<String>>().join(" ")
        };
        let images: Vec<String> = Symmetry::all().map(|symmetry| image(symmetry, game)).collect();
        let reviewed = reviews(&["--nodes", "2000"], images.join("\n"));
        assert_eq!(reviewed.len(), 8);
        let last = |index: usize| reviewed[index]["moves"].as_array().unwrap().last().unwrap();
        for (index, moves) in images.iter().enumerate() {
            for name in ["before", "after", "mark"] {
                assert_eq!(last(index)[name], last(0)[name], "{moves}");
            }
            if let Some(better) = last(index)["better"].as_str() {
                let improved = format!("{}{better}", &moves[..moves.len() - 2]);
                played(&improved);
                assert!(!images.contains(&improved), "{better} in {moves}");
            }
        }
    }
}

/// Three games. In the first, X throws away a proven win, and in the second X keeps it.
fn three_games() -> String {
    let fen = json_lines(data("endgames.jsonl").lines()).remove(2)["fen"].clone();
    let game = |x: &str, o: &str, moves: &str| {
        format!("[White \"{x}\"]\n[Black \"{o}\"]\n[FEN {fen}]\n\n{moves}\n\n")
    };
    game("Rash", "Calm", "b9 0-1")
        + &game("Calm", "Rash", "h7 1/2-1/2")
        + &game("Calm", "Idle", "h7 *")
}

#[test]
fn many_games_end_with_a_summary_for_each_player() {
    let players = reviews(&["--summary"], three_games());
    let rash = json!({
        "player": "Rash", "games": 2, "wins": 0, "draws": 1, "losses": 1, "moves": 1,
        "inaccuracies": 0, "mistakes": 0, "blunders": 1, "average_loss": 1.0,
    });
    assert_eq!((players.len(), &players[2]), (3, &rash));
    assert_eq!(reviews(&[], three_games()).len(), 3);
    let lines = run(&["review"], three_games()).lines;
    let row = lines[lines.len() - 3].split_whitespace().collect::<Vec<&str>>().join(" ");
    assert_eq!(row, "3 1 1 0 2 0 0 0 0.0% Calm");
}

#[test]
fn player_picks_the_games_and_the_row() {
    let picked = run(&["review", "--player", "rash"], three_games());
    assert_eq!((picked.code, starting(&picked.lines, "X (").len()), (Some(0), 2));
    let [.., header, row] = &picked.lines[..] else { panic!("{picked:?}") };
    assert!(header.starts_with("games") && row.ends_with("100.0%  Rash"), "{picked:?}");
    assert!(picked.stderr.contains("is not in them: 1"), "{picked:?}");
    let absent = run(&["review", "--player", "nobody"], three_games());
    assert!(
        absent.code == Some(1) && absent.stderr.contains("no game was played by 'nobody'"),
        "{absent:?}"
    );
}
