//! The arena dialects.

use ninefold::{BoardState, Position, Square};

use crate::harness::*;

/// With all of the referee's time kept back, the engine answers at once.
const AT_ONCE: [&str; 2] = ["--move-overhead", "10000"];

fn pair(square: Square) -> String {
    format!("{} {}", square.row(), square.column())
}

fn square_at(row: &str, column: &str) -> Square {
    Square::from_row_column(row.parse().unwrap(), column.parse().unwrap()).unwrap()
}

/// Plays a game against an opponent who always takes the last legal move.
fn play_game(engine_starts: bool, mut ask: impl FnMut(&Position) -> Square) {
    let mut position = Position::start();
    while let Some(last) = position.legal_moves().last() {
        let square =
            if position.ply().is_multiple_of(2) == engine_starts { ask(&position) } else { last };
        position.play(square).unwrap();
    }
}

#[test]
fn a_codingame_game_is_played_with_or_without_listed_moves() {
    for (engine_starts, lists_moves) in [(true, true), (false, false)] {
        let mut engine = Engine::start(&AT_ONCE);
        play_game(engine_starts, |position| {
            let listed: Vec<String> =
                position.legal_moves().filter(|_| lists_moves).map(pair).collect();
            let last = position.last_move().map_or("-1 -1".into(), pair);
            engine.send(&format!("{last}\n{}\n{}", listed.len(), listed.join("\n")));
            let answer = engine.line();
            let (row, column) = answer.split_once(' ').unwrap();
            square_at(row, column)
        });
    }
}

#[test]
fn codingame_faults_go_to_standard_error_and_a_listed_move_is_still_played() {
    let run = run(&AT_ONCE, "\u{feff}4 4\r\nhello\r\n1\r\n3 3\r\n4 4\n2\n9 9\n0 1\n");
    assert_eq!((run.code, run.lines), (Some(0), vec!["3 3".to_owned(), "0 1".to_owned()]));
    for cause in ["'hello'", "'9 9'", "'e5': the square is taken"] {
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

fn riddles_turn(position: &Position, nobody: &str, ids: [&str; 2]) -> String {
    let squares = (0..81).map(|index| Square::from_row_column(index / 9, index % 9).unwrap());
    let field: Vec<&str> = squares
        .map(|square| position.mark_at(square).map_or(nobody, |player| ids[player.index()]))
        .collect();
    let mut boards = position.boards().map(|state| {
        if let BoardState::Won(player) = state { ids[player.index()] } else { nobody }
    });
    position.legal_moves().for_each(|square| boards[square.board()] = "-1");
    format!(
        "update game round 1\nupdate game field {}\nupdate game macroboard {}\naction move 10000",
        field.join(","),
        boards.join(",")
    )
}

#[test]
fn riddles_and_theaigames_games_are_played_whoever_starts() {
    for (nobody, ids) in
        [(".", ["0", "1"]), (".", ["1", "0"]), ("0", ["1", "2"]), ("0", ["2", "1"])]
    {
        for engine_starts in [true, false] {
            let mut engine = Engine::start(&AT_ONCE);
            let own = ids[usize::from(!engine_starts)];
            engine.send(&format!(
                "settings timebank 10000\nsettings time_per_move 500\nsettings your_botid {own}"
            ));
            play_game(engine_starts, |position| {
                engine.send(&riddles_turn(position, nobody, ids));
                match engine.line().split(' ').collect::<Vec<_>>()[..] {
                    ["place_move", column, row] => square_at(row, column),
                    ref other => panic!("{other:?}"),
                }
            });
        }
    }
}

#[test]
fn riddles_gets_no_moves_when_there_is_none_or_the_field_is_bad() {
    let over = riddles_turn(&NO_LINE.parse().unwrap(), ".", ["0", "1"]);
    let run = run(
        &["--protocol", "riddles"],
        format!("{over}\nwhat\nupdate game field .,.\naction move 100"),
    );
    assert_eq!(run.lines, ["no_moves"; 2]);
    assert!(
        run.stderr.contains("'what'") && run.stderr.contains("2 values, not 81"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_protocol_flag_overrides_the_first_line() {
    assert!(run(&["--protocol", "ugi"], "4 4").lines[0].starts_with("info string error"));
    assert_eq!(
        run(&["--protocol", "codingame", "--move-overhead", "10000"], "ugi\n4 4\n1\n3 3").lines,
        ["3 3"]
    );
}

#[test]
fn flags_set_options() {
    let lines =
        run(&["--threads", "2", "--hash", "3", "--rules", "CODINGAME"], "ugi").lines.join("\n");
    for option in [
        "Threads type spin default 2",
        "Hash type spin default 3",
        "Rules type combo default codingame",
    ] {
        assert!(lines.contains(option), "{lines}");
    }
    let refused = run(&["--threads", "0"], "");
    assert!(refused.code == Some(2) && refused.stderr.contains("from 1 to 256"), "{refused:?}");
}
