//! What every search promises: a legal move, true claims, and the same result every time.

use ninefold::{Evaluation, Limits, Position, Rules, Searcher};

use crate::harness::*;

const OPENING: &str = "e5 d6 b8 e6";

#[test]
fn any_budget_gives_one_legal_move_after_a_scored_line() {
    let budgets = [
        "depth 0",
        "depth 1",
        "nodes 0",
        "nodes 1",
        "nodes 777",
        "movetime 0",
        "movetime -5",
        "movetime 5",
        "p1time -50 p2time 1000",
        "p1time 0 p2time 0",
        "wtime 1 btime 1 winc 0 binc 0",
        "p1time 30 p2time 30 movestogo 1",
        "p1time 30 p1inc 99999999999999999999999",
        "p2time 1000",
        "mate 2",
        "depth 3 nodes 99999999999999999999999 movetime 99999999999999999999999",
    ];
    for threads in [1, 3] {
        let mut engine = Engine::start(&["--own-book", "false"]);
        engine.send(&format!(
            "setoption name Threads value {threads}\nposition startpos moves {OPENING}"
        ));
        for budget in budgets {
            let lines = engine.ask(&format!("go {budget}"), "bestmove");
            let (best, infos) = lines.split_last().unwrap();
            assert_eq!(
                *best,
                format!("bestmove {}", field(infos.last().unwrap(), "pv")),
                "{budget}"
            );
            for info in infos.iter().filter(|info| !info.starts_with("info string mate")) {
                after(played(OPENING), info.split_once(" pv ").unwrap().1);
                for key in
                    ["depth", "seldepth", "multipv", "cp", "nodes", "nps", "hashfull", "time"]
                {
                    field(info, key).parse::<i64>().unwrap();
                }
            }
            assert_eq!(engine.ask("isready", "readyok"), ["readyok"]);
        }
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let lines = batch(format!(
        "position startpos moves {X_WON}\ngo depth 3\nposition fen {NO_LINE}\ngo\ngo ponder"
    ));
    assert_eq!(lines, ["bestmove 0000"; 3]);
}

#[test]
fn a_ponder_move_is_named_only_when_the_option_is_on() {
    let lines = batch("go depth 4\nsetoption name Ponder value true\ngo depth 4");
    let words: Vec<Vec<&str>> =
        starting(&lines, "bestmove").iter().map(|line| line.split(' ').collect()).collect();
    assert_eq!((words[0].len(), words[1][2]), (2, "ponder"));
    played(&format!("{} {}", words[1][1], words[1][3]));
}

#[test]
fn searchmoves_and_multipv_choose_the_lines() {
    let lines = batch("setoption name MultiPV value 5\ngo depth 5 searchmoves a1 E5 i2");
    let last = starting(&lines, "info depth 5");
    assert_eq!(last.iter().map(|line| field(line, "multipv")).collect::<Vec<_>>(), ["1", "2", "3"]);
    let mut moves: Vec<&str> = last.iter().map(|line| field(line, "pv")).collect();
    assert_eq!(*lines.last().unwrap(), format!("bestmove {}", moves[0]));
    moves.sort();
    assert_eq!(moves, ["a1", "e5", "i2"]);
    assert!(last.iter().map(|line| -field(line, "cp").parse::<i32>().unwrap()).is_sorted());
}

#[test]
fn mate_counts_plies_or_after_uci_moves() {
    let search = "position fen o1xoo1ooo/o2xxo2x/xxxx1o3/1xx3xxx/o1oxo3o/2xx5/xo2x2x1/oo4o2/3oo2xo x 21 g2\ngo depth 30";
    for (handshake, distance) in [("isready", "-12"), ("ugi", "-12"), ("uci", "-6")] {
        assert_eq!(
            field(final_infos(&batch(format!("{handshake}\n{search}")))[0], "mate"),
            distance
        );
    }
    let lines =
        batch(format!("position startpos moves {}\ngo mate 1", X_WON.strip_suffix(" i8").unwrap()));
    assert_eq!(
        (field(final_infos(&lines)[0], "mate"), lines.last().unwrap().as_str()),
        ("1", "bestmove i8")
    );
}

#[test]
fn cp_is_the_expected_score_of_the_wdl() {
    let lines = batch(format!(
        "setoption name ShowWDL value true\nposition startpos moves {OPENING} e8\ngo depth 6"
    ));
    for info in starting(&lines, "info") {
        let wdl: Vec<f64> = info
            .split_once(" wdl ")
            .unwrap()
            .1
            .split(' ')
            .take(3)
            .map(|n| n.parse().unwrap())
            .collect();
        let expected = 1.0 / (1.0 + 10f64.powf(-field(info, "cp").parse::<f64>().unwrap() / 400.0));
        assert_eq!(wdl.iter().sum::<f64>(), 1000.0);
        assert!((wdl[0] + wdl[1] / 2.0 - 1000.0 * expected).abs() < 2.0, "{info}");
    }
}

#[test]
fn a_new_game_repeats_a_search_however_the_position_came_and_on_every_path() {
    let moves = "d6 b8 e6 e8 f6 h8";
    let fen = played(moves).to_string();
    let ways = [
        format!("position startpos moves {moves}"),
        format!("position fen {fen}"),
        format!("position fen {}", fen.replace("h8", "0000")),
        format!("position fen {}", run(&["convert", "--to", "utttai", "-p", moves], "").lines[0]),
        "position startpos moves d6 b8\nmoves e6 e8\nmoves f6 h8".to_owned(),
    ];
    for limit in ["depth 7", "nodes 300", "nodes 40000"] {
        let expected = without_times(&batch(format!("{}\ngo {limit}", ways[0])));
        for path in ["avx512", "avx2", "neon", "portable"] {
            let script: String =
                ways.iter().map(|way| format!("uginewgame\n{way}\ngo {limit}\n")).collect();
            let run = run(&["--simd", path], script);
            if path == "portable" || !run.stderr.contains("cannot run") {
                assert_eq!(
                    without_times(&run.lines),
                    vec![expected.clone(); ways.len()].concat(),
                    "{path}"
                );
            }
        }
    }
}

/// Small budgets stop the search at every kind of awkward moment.
#[test]
fn no_claim_of_a_win_or_loss_is_false() {
    let mut searcher = Searcher::new(1).unwrap();
    let mut claims = 0;
    for rules in [Rules::Standard, Rules::CodinGame] {
        searcher.set_rules(rules);
        for endgame in json_lines(data("endgames.jsonl").lines()) {
            let position: Position = text(&endgame["fen"]).parse().unwrap();
            let values = endgame[rules.to_string()].as_object().unwrap();
            searcher.new_game();
            for nodes in [30, 300, 1_000, 3_000, 10_000] {
                let line = searcher.search(&position, &Limits::nodes(nodes)).lines.remove(0);
                after(
                    position,
                    &line.moves.iter().map(|square| format!("{square} ")).collect::<String>(),
                );
                match line.evaluation {
                    Evaluation::Win(_) => {
                        assert_eq!(values[&line.moves[0].to_string()], "win", "{position}")
                    }
                    Evaluation::Loss(_) => {
                        assert!(values.values().all(|value| value == "loss"), "{position}")
                    }
                    Evaluation::Centipawns(_) => continue,
                }
                claims += 1;
            }
        }
    }
    assert!(claims > 200, "{claims}");
}

#[test]
fn contempt_changes_only_timed_play_under_the_standard_rules() {
    let differs = |options: &str, limits: &str| {
        let [plain, bold] = [0, 75].map(|contempt| {
            without_times(&batch(format!(
                "setoption name Contempt value {contempt}\n{options}\n\
                 position startpos moves e5 d6 b8\ngo depth 9 {limits}"
            )))
        });
        final_infos(&plain) != final_infos(&bold)
    };
    assert!(differs("", "movetime 999999"));
    assert!(!differs("", ""));
    assert!(!differs("setoption name MultiPV value 2", "movetime 999999"));
    assert!(!differs("setoption name Rules value codingame", "movetime 999999"));
}

/// A change that alters this number alters play, and needs a match to be kept.
#[test]
fn the_bench_count_is_the_same_on_every_path() {
    for path in ["avx512", "avx2", "neon", "portable"] {
        let lines = batch(format!("bench {path}"));
        if path == "portable" || !lines[0].contains("cannot run") {
            assert!(lines[1].starts_with("3342415 nodes"), "{lines:?}");
        }
    }
}
