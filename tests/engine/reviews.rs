//! What `review` must never say, and its summary.

use ninefold::{Outcome, Record, Rules, Searcher, Square, Symmetry};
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

const THROWN_WIN: &str =
    "e5 d5 a5 c4 i1 i3 h7 e1 d3 c8 i5 h6 e9 d9 c9 g7 a1 a2 a6 b9 e7 d1 c3 g8 a4 b2 e6 f7";
const ALL_DRAW: &str =
    "f3 h9 f8 i6 h8 e5 d6 c8 h4 d3 b9 f7 i1 g1 a1 b1 d1 b3 d8 c5 g4 b2 f6 g8 b6 d9 a9 c9 i9";

/// The verdicts on `moves` after `opening`, which is not itself reviewed.
fn verdicts(opening: &str, moves: &str, flags: &[&str]) -> Vec<Value> {
    let game = reviews(flags, format!("{} moves {moves}", played(opening))).remove(0);
    game["moves"].as_array().unwrap().clone()
}

#[test]
fn a_move_that_keeps_the_value_is_not_blamed() {
    for (opening, moves) in [(THROWN_WIN, "h3 e8 e4"), (ALL_DRAW, "g9")] {
        let verdict = &verdicts(opening, moves, &[])[0];
        assert_eq!([&verdict["mark"], &verdict["better"]], [&Value::Null; 2], "{verdict}");
    }
}

#[test]
fn a_verdict_does_not_depend_on_what_else_is_reviewed() {
    let flags = ["--nodes", "3000"];
    let moves = ["h3", "e8", "e4", "f1", "g1", "c1"];
    let together = verdicts(THROWN_WIN, &moves.join(" "), &flags);
    for (index, verdict) in together.iter().enumerate() {
        let opening = format!("{THROWN_WIN} {}", moves[..index].join(" "));
        assert_eq!(verdicts(&opening, moves[index], &flags)[0], *verdict);
    }
}

#[test]
fn marks_and_credits_agree_with_exact_values_and_every_mark_is_explained() {
    let rank =
        |value: &Value| ["loss", "draw", "win"].iter().position(|name| value == name).unwrap();
    let (mut marks, mut credits) = (0, 0);
    for rules in [Rules::Standard, Rules::CodinGame] {
        let mut searcher = Searcher::new(4).unwrap();
        searcher.set_rules(rules);
        for endgame in json_lines(data("endgames.jsonl").lines()).iter().step_by(4) {
            let values = endgame[rules.to_string()].as_object().unwrap();
            let best = values.values().map(rank).max().unwrap();
            for (square, value) in values.iter().take(9) {
                let record = format!("{} moves {square}", text(&endgame["fen"])).parse().unwrap();
                let verdict = searcher.review(&record, 5_000).remove(0);
                assert_eq!(verdict.mark.is_some(), rank(value) < best, "{verdict:?}");
                let equals = values.values().filter(|other| rank(other) >= rank(value)).count();
                assert!(!verdict.is_only_move || equals == 1, "{verdict:?}");
                credits += usize::from(verdict.is_only_move);
                let Some(better) = verdict.better else { continue };
                assert_eq!(rank(&values[&better.to_string()]), best, "{verdict:?}");
                let why = verdict.explanation.clone().unwrap();
                assert_eq!(why.better_line[0], better);
                let ends = [[&[verdict.square], &why.refutation[..]].concat(), why.better_line]
                    .map(|line| {
                        let mut end = verdict.position;
                        line.iter().for_each(|&square| end.play(square).unwrap());
                        end.outcome(rules)
                    });
                let mover = verdict.position.side_to_move();
                assert_eq!(ends[0] == Some(Outcome::Win(!mover)), value == "loss", "{verdict:?}");
                assert_eq!(ends[1] == Some(Outcome::Win(mover)), best == 2, "{verdict:?}");
                assert_eq!(
                    why.reason.contains(&format!("{better} wins:")),
                    best == 2,
                    "{verdict:?}"
                );
                marks += 1;
            }
        }
    }
    assert!(marks > 50 && credits > 5, "{marks} {credits}");
}

#[test]
fn a_reason_names_what_happens_in_its_lines() {
    // X has the top left and top boards, and two marks in the top right one.
    let verdict = &verdicts(X_WON.strip_suffix(" i8").unwrap(), "g9", &["--nodes", "2000"])[0];
    assert_eq!(verdict["better_line"], json!(["i8"]));
    let reason = "i8 wins: X takes the top right board and completes the top row at once.";
    assert!(text(&verdict["reason"]).ends_with(reason), "{verdict}");
    assert!(verdict["boards"].as_array().unwrap().contains(&json!(2)));
}

#[test]
fn the_rules_that_a_record_names_are_those_of_its_review() {
    let differs = |endgame: &Value| {
        let values = endgame["standard"].as_object().unwrap();
        let found =
            values.iter().find(|&(it, value)| value == "draw" && endgame["codingame"][it] == "win");
        found.map(|(square, _)| format!("{} moves {square}", text(&endgame["fen"])))
    };
    let game = json_lines(data("endgames.jsonl").lines()).iter().find_map(differs);
    let mut record: Record = game.unwrap().parse().unwrap();
    let mut searcher = Searcher::new(1).unwrap();
    let standard = searcher.review(&record, 1_000)[0].after.proven;
    record.set_tag("Rules", "codingame");
    let values = [standard, searcher.review(&record, 1_000)[0].after.proven];
    assert_eq!(values, [Some(ninefold::Value::Draw), Some(ninefold::Value::Win)]);
}

fn annotated(pgn: &str) -> String {
    run(&["review", "--format", "pgn", "--nodes", "2000"], pgn).lines.join("\n")
}

fn unwrapped(pgn: &str) -> String {
    pgn.replace('\n', " ")
}

#[test]
fn a_second_review_replaces_our_notes_and_keeps_the_persons() {
    let start = played(&format!("{THROWN_WIN} h3 e8"));
    let first = annotated(&format!(
        "[Annotator \"Coach\"]\n[FEN \"{start}\"]\n\n16. e4 {{50% to 60% of players miss it}} f1 \
         17. g1 $5 {{too quick}} (17. i1 {{or this}}) 17... c1 *"
    ));
    for kept in [
        "\"Coach, Ninefold\"",
        "; 50% to 60% of players miss it}",
        "$4 $5",
        "too quick}",
        "(17. i1 {or this})",
    ] {
        assert!(unwrapped(&first).contains(kept), "{kept} in {first}");
    }
    for ours in ["c1 $1", "(17. g1 ", "{Ninefold's refutation})", "{Ninefold's better line})"] {
        assert!(unwrapped(&first).contains(ours), "{ours} in {first}");
    }
    assert_eq!(annotated(&first), first);

    let edited = unwrapped(first.split_once("\n\n").unwrap().1)
        .replace("{Ninefold's better line})", "{Ninefold's better line} {I see})");
    let again = annotated(&format!("{}\n\n{edited}", first.split_once("\n\n").unwrap().0));
    assert_eq!(unwrapped(&again).matches("I see").count(), 1, "{again}");
}

#[test]
fn the_doubled_notes_of_earlier_releases_are_replaced_too() {
    let old = "[Annotator \"Ninefold\"]\n\n1. e5 $2 {1% to 2%; mistake, a1 was better; forces a block; 3% to 4%; mine} \
               d6 {first} {win to loss} {last} *";
    let pgn = unwrapped(&annotated(old));
    assert!(pgn.contains("; mine}") && pgn.contains("; first last}"), "{pgn}");
    assert!(pgn.matches(" to ").count() == 2 && !pgn.contains('$'), "{pgn}");
}
