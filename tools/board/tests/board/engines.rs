//! Engines behind the board.

use ninefold::{OpeningTree, Record, Rules};
use serde_json::{Value, json};

use crate::server::Server;

fn think(moves: &str, engine: usize, task: Value) -> Value {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    json!({ "type": "think", "game": { "start": null, "moves": moves, "rules": "standard" }, "engine": engine, "task": task })
}

fn a_move(level: u8, millis: u64) -> Value {
    json!({ "kind": "move", "level": level, "millis": millis })
}

#[test]
fn analysis_proves_what_it_can_of_every_move() {
    let endgame: Value = serde_json::from_str(
        include_str!("../../../../tests/data/endgames.jsonl").lines().next().unwrap(),
    )
    .unwrap();
    let server = Server::start(&[]);
    let lines = server
        .client()
        .ask(think(endgame["moves"].as_str().unwrap(), 0, json!({ "kind": "analyse" })))
        .unwrap();
    let values: Value = lines
        .as_array()
        .unwrap()
        .iter()
        .map(|line| (line["pv"][0].as_str().unwrap(), line["proven"].clone()))
        .collect();
    assert_eq!(values, endgame["standard"]);
}

#[test]
fn the_limits_on_engines_are_kept_and_a_new_request_replaces_the_old() {
    let server = Server::start(&["--max-engines", "1"]);
    let (mut first, mut second) = (server.client(), server.client());
    assert!(first.ask(think("", 0, a_move(10, 31_000))).unwrap_err().contains("at most 30s"));
    assert!(first.ask(think("", 1, a_move(1, 1))).unwrap_err().contains("no such engine"));
    first.send(think("e5", 0, json!({ "kind": "analyse" })));
    assert!(first.next()["progress"].is_array());
    assert!(second.ask(think("", 0, a_move(1, 1))).unwrap_err().contains("busy"));
    assert!(first.ask(think("e5", 0, a_move(1, 1))).unwrap().is_string());
    assert!(second.ask(think("", 0, a_move(1, 1))).is_ok());
}

#[cfg(unix)]
#[test]
fn a_failing_engine_is_reported_and_started_again() {
    let folder = tempfile::tempdir().unwrap();
    let script = "while read word rest; do case $word in ugi) echo id name Shaky; echo ugiok;; isready) echo readyok;; go) . ./on_go;; esac; done";
    std::fs::write(folder.path().join("engine.sh"), script).unwrap();
    let server = Server::start_in(folder, &["--engine", "sh engine.sh"]);
    let mut client = server.client();
    for (on_go, expected) in [
        ("exit", Err("Shaky: crashed")),
        ("echo bestmove a1", Err("Shaky: answered 'bestmove a1', which is not a legal move")),
        ("sleep 1000", Err("Shaky: stalled")),
        ("echo bestmove d6", Ok(json!("d6"))),
    ] {
        std::fs::write(server.folder.path().join("on_go"), on_go).unwrap();
        assert_eq!(client.ask(think("e5", 1, a_move(10, 1))), expected.map_err(String::from));
    }
}

#[cfg(unix)]
#[test]
fn an_added_engine_is_taken_at_its_own_word() {
    let folder = tempfile::tempdir().unwrap();
    let script = "while read line; do echo $line >> heard; case $line in
        ugi) echo id name Ninefold; echo option name Level type spin default 3 min 1 max 10; echo ugiok;;
        isready) echo readyok;;
        go*) echo info depth 2 score cp 900 lowerbound pv d6; echo bestmove d6;;
    esac; done";
    std::fs::write(folder.path().join("engine.sh"), script).unwrap();
    let server = Server::start_in(folder, &["--engine", "sh engine.sh"]);
    let mut client = server.client();
    let listed = client.ask(json!({ "type": "hello" })).unwrap()["engines"][1].take();
    assert_eq!(
        [&listed["name"], &listed["level"], &listed["hasRules"]],
        [&json!("Ninefold #2"), &json!([3, 1, 10]), &json!(false)]
    );
    let line = client.ask(think("e5", 1, json!({ "kind": "analyse" }))).unwrap()[0].take();
    assert_eq!(
        [&line["chance"], &line["cp"], &line["bound"]],
        [&Value::Null, &json!(900), &json!("lower")]
    );
    let heard = std::fs::read_to_string(server.folder.path().join("heard")).unwrap();
    assert!(heard.contains("Level value 3\n") && !heard.contains("solve"), "{heard}");
}

#[test]
fn theory_is_the_opening_tree_in_each_position_of_a_game() {
    let server = Server::start(&[]);
    for &rules in Rules::ALL {
        let game = json!({ "start": null, "moves": ["e5", "f4"], "rules": rules.to_string() });
        let theory = server.client().ask(json!({ "type": "theory", "game": game })).unwrap();
        let known = OpeningTree::built_in(rules).moves(&"e5 f4".parse::<Record>().unwrap().end());
        assert_eq!(theory[0].as_array().unwrap().len(), 15);
        assert_eq!(theory[2][0]["move"], known[0].square.to_string());
        assert_eq!(theory[2][0]["wdl"], json!(known[0].wdl.per_mille()));
    }
}
