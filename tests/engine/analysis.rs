//! What analysis promises: it keeps its work, says what it is doing, and claims only what it proves.

use ninefold::{Evaluation, Limits, Outcome, Position, Rules, Searcher, Signals, Square, Value};

use crate::harness::*;

const RULE_SETS: [Rules; 2] = [Rules::Standard, Rules::CodinGame];

fn searcher(rules: Rules, lines: usize) -> Searcher {
    let mut searcher = Searcher::new(4).unwrap();
    searcher.set_rules(rules);
    searcher.set_multi_pv(lines);
    searcher
}

fn endgames() -> Vec<(Position, serde_json::Value)> {
    let endgames = json_lines(data("endgames.jsonl").lines()).into_iter();
    endgames.map(|endgame| (text(&endgame["fen"]).parse().unwrap(), endgame)).collect()
}

fn end_of(mut position: Position, moves: &[Square]) -> Position {
    moves.iter().for_each(|&square| position.play(square).unwrap());
    position
}

#[test]
fn scored_reports_keep_pace_with_the_nodes() {
    let (signals, mut counts) = (Signals::default(), Vec::new());
    let position = played("e5 d6 a9 c7 i1 g2");
    searcher(Rules::Standard, 1).search_with(&position, &Limits::default(), &signals, |report| {
        counts.push(report.nodes);
        if report.nodes > 3_000_000 {
            signals.stop();
        }
    });
    counts.retain(|&nodes| nodes > 100_000);
    let gaps = |times: u64| counts.windows(2).filter(|pair| pair[1] >= times * pair[0]).count();
    assert!(counts.len() > 8 && gaps(2) <= 1 && gaps(3) == 0, "{counts:?}");
}

#[test]
fn a_long_iteration_is_not_silent() {
    let mut engine = Engine::start(&["--own-book", "false"]);
    let lines = engine.ask("position startpos moves e5 d6\ngo movetime 999999", "info nodes");
    let pulse = lines.last().unwrap();
    assert!(field(pulse, "nodes").parse::<u64>().unwrap() > 0 && !pulse.contains("score"));
}

#[test]
fn more_nodes_give_a_newer_answer_with_several_lines() {
    for opening in data("openings.txt").lines().take(3) {
        let depths = [20_000, 60_000, 180_000, 540_000].map(|nodes| {
            let report =
                searcher(Rules::Standard, 3).search(&played(opening), &Limits::nodes(nodes));
            report.lines[0].depth
        });
        assert!(depths.is_sorted_by(|less, more| less < more), "{opening}: {depths:?}");
    }
}

#[test]
fn a_change_of_mind_is_reported_within_its_iteration_and_bounds_are_marked() {
    let lines = batch("position startpos moves e5 d6 a9 c7 i1 g2\ngo depth 32");
    let infos = starting(&lines, "info depth");
    let changes = |pair: &[&str]| {
        field(pair[0], "depth") == field(pair[1], "depth")
            && field(pair[0], "pv") != field(pair[1], "pv")
    };
    assert!(infos.windows(2).any(changes), "{lines:?}");
    assert!(infos.iter().any(|info| info.contains("bound nodes")), "{lines:?}");
    assert!(!infos.last().unwrap().contains("bound"));
}

#[test]
fn only_depths_that_were_searched_are_reported() {
    let lines = batch("position startpos moves e5 d6 b8 e6\ngo depth 13");
    let infos = starting(&lines, "info depth");
    let counts = Vec::from_iter(infos.iter().map(|it| field(it, "nodes").parse::<u64>().unwrap()));
    assert!(infos.len() > 1 && counts.is_sorted_by(|less, more| less < more), "{lines:?}");
    assert_eq!(field(infos.last().unwrap(), "depth"), "13");
}

#[test]
fn a_mate_line_ends_the_game_in_time() {
    let mut mates = 0;
    for rules in RULE_SETS {
        for (lines, nodes) in [(1, 300), (1, 3_000), (1, 30_000), (3, 10_000)] {
            let mut searcher = searcher(rules, lines);
            for (position, _) in endgames() {
                searcher.new_game();
                let mover = position.side_to_move();
                for line in searcher.search(&position, &Limits::nodes(nodes)).lines {
                    let (winner, plies) = match line.evaluation {
                        Evaluation::Win(plies) => (mover, plies),
                        Evaluation::Loss(plies) => (!mover, plies),
                        Evaluation::Centipawns(_) => continue,
                    };
                    let outcome = end_of(position, &line.moves).outcome(rules);
                    assert_eq!(outcome, Some(Outcome::Win(winner)), "{position} {nodes} {line:?}");
                    assert!(line.moves.len() <= plies as usize, "{position} {line:?}");
                    mates += 1;
                }
            }
        }
    }
    assert!(mates > 1_000, "{mates}");
}

#[test]
fn the_line_of_a_solved_win_ends_the_game() {
    let fen = "o1xoo1ooo/o2xxo2x/xxxx1o3/1xx3xxx/o1oxo3o/2xx5/xo2x2x1/oo4o2/3oo2xo x 21 g2";
    let lines = batch(format!("position fen {fen}\ngo solve"));
    let end = after(fen.parse().unwrap(), final_infos(&lines)[0].split_once(" pv ").unwrap().1);
    assert_eq!(end.outcome(Rules::Standard), Some(Outcome::Win(ninefold::Player::O)));
}

/// By trying every move.
fn wins_within(position: &Position, attacks: bool, plies: u32, rules: Rules) -> bool {
    if let Some(outcome) = position.outcome(rules) {
        let mover = position.side_to_move();
        return outcome == Outcome::Win(if attacks { mover } else { !mover });
    }
    let wins = |square| wins_within(&end_of(*position, &[square]), !attacks, plies - 1, rules);
    plies > 0
        && if attacks { position.legal_moves().any(wins) } else { position.legal_moves().all(wins) }
}

#[test]
fn a_search_for_mate_agrees_with_minimax() {
    let mut answers = [0, 0];
    for rules in RULE_SETS {
        let mut searcher = searcher(rules, 1);
        for game in json_lines(data("games.jsonl").lines()).iter().step_by(3) {
            let positions = text(&game["moves"]).parse::<ninefold::Record>().unwrap().positions();
            for (back, position) in positions.iter().rev().skip(1).take(7).enumerate() {
                let (plies, mut limits) =
                    (1 + (back as u32 + position.ply() as u32) % 6, Limits::default());
                limits.mate = Some(plies);
                let report = searcher.search(position, &limits);
                let is_found =
                    matches!(report.lines[0].evaluation, Evaluation::Win(n) if n <= plies);
                assert_eq!(
                    is_found,
                    wins_within(position, true, plies, rules),
                    "{position} {plies}"
                );
                assert_eq!(report.has_no_mate, !is_found, "{position} {plies}");
                answers[usize::from(is_found)] += 1;
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

#[test]
fn go_mate_says_whether_there_is_one() {
    let fen = "oox1xx1ox/1ooo1xoox/x2xxxooo/xxxxox1ox/3x2oo1/x2xx1o1o/xoo1ooo2/oxxo1x1ox/1ooxoxoxx x 30 d2";
    let [five, three] = [5, 3].map(|plies| batch(format!("position fen {fen}\ngo mate {plies}")));
    assert_eq!(field(final_infos(&five)[0], "mate"), "5");
    assert!(starting(&five, "info string").is_empty());
    assert_eq!(starting(&three, "info string"), ["info string mate none"]);
}

#[test]
fn only_a_proof_is_certain() {
    for rules in RULE_SETS {
        let mut searcher = searcher(rules, 1);
        for (position, endgame) in endgames() {
            let values = endgame[rules.to_string()].as_object().unwrap();
            let best = ["win", "draw", "loss"]
                .into_iter()
                .find(|it| values.values().any(|value| value == it));
            searcher.new_game();
            let searched =
                [3, 14].map(|depth| searcher.search(&position, &Limits::depth(depth)).lines[0].wdl);
            for wdl in searched.into_iter().chain([searcher.evaluate(&position).1]) {
                let proven = Value::proven_by(wdl).map(|value| value.to_string());
                assert_eq!(wdl.per_mille().contains(&1000), proven.is_some(), "{position}");
                assert!(proven.is_none() || proven.as_deref() == best, "{position}");
            }
        }
    }
}

#[test]
fn analyse_with_no_limit_solves_every_endgame() {
    for rules in ["standard", "codingame"] {
        let answers = json_lines(
            &run(&["analyse", "--rules", rules, &data_path("endgames.jsonl")], "").lines,
        );
        assert_eq!(answers.len(), 197);
        for answer in answers {
            let values = answer[rules].as_object().unwrap();
            let best = ["win", "draw", "loss"]
                .into_iter()
                .find(|it| values.values().any(|value| value == it));
            assert_eq!(answer["proven"].as_str(), best, "{answer}");
            assert_eq!(values[text(&answer["bestmove"])].as_str(), best, "{answer}");
        }
    }
}

#[test]
fn mirror_moves_can_share_a_line() {
    let search = "setoption name MultiPV value 3\nposition startpos moves e5\ngo depth 3";
    let count =
        |option: &str| starting(&batch(format!("{option}\n{search}")), "info depth 3").len();
    assert_eq!([count(""), count("setoption name DistinctMoves value true")], [3, 2]);
    let table = run(&["analyse", "--table", "--multipv", "8", "-p", "e5"], "").lines;
    assert_eq!(table.iter().filter(|row| row.contains('%')).count(), 2, "{table:?}");
}

#[test]
fn a_level_weakens_the_move_that_is_played_and_no_analysis() {
    let lines = |options: &str, go: &str| {
        without_times(&batch(format!("{options}\nposition startpos moves e5 d6 b8\n{go}")))
    };
    let (level, several) = (
        "setoption name Level value 1\nsetoption name Seed value 3",
        "setoption name MultiPV value 3",
    );
    let weak = lines(level, "go depth 9");
    let strong = lines(several, "go depth 9");
    let both = lines(&format!("{level}\n{several}"), "go depth 9");
    assert_eq!(starting(&both, "info"), starting(&strong, "info"));
    assert_eq!(both.last(), weak.last());
    assert_ne!(both.last(), strong.last());

    let mut engine = Engine::start(&["--level", "1"]);
    let infos = engine.ask("position startpos moves e5 d6 b8\ngo infinite depth 9", "info depth 9");
    assert_eq!(without_times(&infos), starting(&lines("", "go depth 9"), "info"));
}

#[test]
fn a_rating_stands_in_place_of_a_level_and_a_higher_one_wins() {
    // Even this rating sees a second ply now and then, so the seed is fixed.
    let limited = "setoption name Seed value 1\nsetoption name UCI_Elo value 800\n\
                   setoption name UCI_LimitStrength value true";
    let depth = |options: &str| {
        field(final_infos(&batch(format!("{options}\ngo depth 7")))[0], "depth").to_owned()
    };
    assert_eq!([depth(limited), depth("setoption name UCI_Elo value 800")], ["1", "7"]);
    assert_eq!(run(&["--elo", "799"], "").code, Some(2));

    let mut lead = 0;
    for seed in 0..20 {
        let (mut position, mut players) = (
            Position::start(),
            [1_000, 1_700].map(|rating| {
                let mut player = searcher(Rules::Standard, 1);
                player.set_elo(rating);
                player.set_seed(Some(seed));
                player
            }),
        );
        while let Some(square) =
            players[position.ply() % 2].search(&position, &Limits::default()).best_move()
        {
            position.play(square).unwrap();
        }
        lead +=
            i32::from(position.outcome(Rules::Standard) == Some(Outcome::Win(ninefold::Player::O)));
    }
    assert!(lead >= 16, "{lead}");
}

#[test]
fn an_unseeded_level_varies_though_nobody_starts_a_new_game() {
    let mut player = searcher(Rules::Standard, 1);
    player.set_level(2);
    let mut game = || {
        let mut position = Position::start();
        while let Some(square) = player.search(&position, &Limits::default()).best_move() {
            position.play(square).unwrap();
        }
        position
    };
    assert_ne!(game(), game());
}
