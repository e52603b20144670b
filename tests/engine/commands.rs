//! The commands that do not search.

use crate::harness::*;

#[test]
fn both_handshakes_list_the_options() {
    for greeting in ["ugi", "uci"] {
        let lines = batch(greeting);
        assert!(lines[0].starts_with("id name Ninefold"));
        assert_eq!(*lines.last().unwrap(), format!("{greeting}ok"));
        for name in [
            "Hash",
            "Threads",
            "MultiPV",
            "Ponder",
            "MoveOverhead",
            "Rules",
            "ShowWDL",
            "EvalFile",
            "ClearHash",
        ] {
            assert_eq!(starting(&lines, &format!("option name {name} type")).len(), 1);
        }
    }
}

#[test]
fn the_result_follows_the_rules_option() {
    let script = format!(
        "query result\nposition fen {NO_LINE}\nquery gameover\nquery legal\nquery result\n\
         setoption name rules value CodinGame\nquery result\nposition startpos moves {X_WON}\nquery result"
    );
    assert_eq!(
        batch(script),
        ["none", "true", "none", "draw", "p1win", "p1win"].map(|word| format!("response {word}"))
    );
}

#[test]
fn the_search_follows_the_rules_option() {
    // The last move of this game takes no line, and leaves X with more boards.
    let game = json_lines(data("games.jsonl").lines())
        .into_iter()
        .find(|game| game["final_fen"] == NO_LINE)
        .unwrap();
    let moves = text(&game["moves"]).rsplit_once(' ').unwrap().0;
    let lines = batch(format!(
        "position startpos moves {moves}\ngo depth 2\nsetoption name Rules value codingame\ngo depth 2"
    ));
    let infos = final_infos(&lines);
    assert_eq!((field(infos[0], "cp"), field(infos[1], "mate")), ("0", "1"));
}

#[test]
fn clear_hash_and_a_new_size_forget_the_last_search() {
    let first = without_times(&batch("go depth 7"));
    let again = without_times(&batch(
        "setoption name hash value 1\ngo depth 7\nsetoption name clear hash\nsetoption name HASH value 16\ngo depth 7",
    ));
    assert!(again.ends_with(&first));
    assert!(!without_times(&batch("go depth 7\ngo depth 7")).ends_with(&first));
}

#[test]
fn perft_lists_each_move() {
    let lines = batch("moves e5\ngo perft 2\ngo perft 0");
    assert_eq!(lines[..2], ["d6: 9", "e6: 9"]);
    assert_eq!(lines[8..], ["Nodes searched: 72", "Nodes searched: 1"]);
}

#[test]
fn bench_counts_the_same_nodes_on_every_path_and_by_either_route() {
    let nodes = |lines: &[String]| lines[1].split(' ').next().unwrap().parse::<u64>().unwrap();
    let portable = run(&["bench", "--depth", "7", "--simd", "portable"], "").lines;
    assert_eq!(portable[0], "simd portable");
    assert_eq!(nodes(&portable), nodes(&run(&["bench", "--depth", "7"], "").lines));
    assert_eq!(
        nodes(&batch("setoption name Hash value 1\nbench\nquit")),
        nodes(&run(&["bench"], "").lines)
    );
}

#[test]
fn help_names_every_command_and_debug_names_the_position() {
    let help = batch("help").join("\n");
    for command in [
        "position",
        "moves",
        "query",
        "go",
        "stop",
        "ponderhit",
        "wait",
        "bench",
        "setoption",
        "quit",
    ] {
        assert!(help.contains(command), "{command}");
    }
    let lines = batch("debug on\ngo depth 1\ndebug off\ngo depth 1");
    assert_eq!(
        starting(&lines, "info string"),
        ["info string searching 9/9/9/9/9/9/9/9/9 x 1 0000"]
    );
}
