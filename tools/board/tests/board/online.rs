//! Online games, through the socket.

use serde_json::{Value, json};

use crate::client::{Client, begin_game};
use crate::server::{HOSTING, Server, command};

fn seated(server: &Server, clock: Value) -> ([Client; 2], [Value; 2]) {
    let mut players = [server.client(), server.client()];
    let tickets = begin_game(&mut players, clock);
    (players, tickets)
}

#[test]
fn nobody_can_move_for_another() {
    let server = Server::start(&HOSTING);
    let ([mut x, mut o], tickets) = seated(&server, Value::Null);
    let mut stranger = server.client();
    assert!(
        stranger.watch(&json!({ "room": tickets[0]["room"], "token": "0".repeat(32) })).is_null()
    );
    for action in [
        json!({ "kind": "move", "ply": 0, "square": "e5" }),
        json!({ "kind": "resign" }),
        json!({ "kind": "draw" }),
    ] {
        assert!(stranger.act(action).unwrap_err().contains("only a player"));
    }
    assert!(stranger.act(json!({ "kind": "sit", "name": "" })).unwrap_err().contains("taken"));
    assert!(o.play(0, "e5").unwrap_err().contains("not your turn"));
    x.play(0, "e5").unwrap();
    assert!(x.play(0, "e5").is_err() && x.play(1, "d6").is_err());
    assert!(o.play(1, "a1").unwrap_err().contains("centre board"));
    stranger.wait_for_room(|room| room["moves"] == json!(["e5"]));
    assert!(
        tickets
            .iter()
            .all(|ticket| !stranger.room.to_string().contains(ticket["token"].as_str().unwrap()))
    );
}

#[test]
fn an_acknowledged_move_survives_a_kill() {
    let mut server = Server::start(&HOSTING);
    let (_, tickets) = seated(&server, json!({ "seconds": 600, "increment": 5 }));
    let moves = ["e5", "d6", "b8", "e6"];
    for (ply, square) in moves.into_iter().enumerate() {
        let mut player = server.client();
        assert_eq!(player.watch(&tickets[ply % 2]), ["x", "o"][ply % 2]);
        assert_eq!(player.room["moves"], json!(moves[..ply]));
        player.play(ply, square).unwrap();
        server.kill();
        server.revive();
    }
}

#[test]
fn draws_resignations_and_rematches_need_the_right_people() {
    let server = Server::start(&HOSTING);
    let ([mut x, mut o], tickets) = seated(&server, Value::Null);
    let kind = |kind: &str| json!({ "kind": kind });
    assert!(x.act(kind("rematch")).is_err());
    x.act(kind("draw")).and_then(|_| x.act(kind("draw"))).unwrap();
    o.act(kind("decline-draw")).and_then(|_| o.act(kind("draw"))).unwrap();
    assert_eq!([&o.room["result"], &o.room["offer"]], [&Value::Null, &json!("o")]);
    x.act(kind("draw")).unwrap();
    assert_eq!([&x.room["result"], &x.room["reason"]], ["draw", "agreement"]);
    assert!(x.play(0, "e5").unwrap_err().contains("over"));

    x.act(kind("rematch")).and_then(|_| o.act(kind("rematch"))).unwrap();
    let next = json!({ "room": o.room["next"], "token": tickets[1]["token"] });
    assert_eq!(o.watch(&next), "x");
    o.act(kind("resign")).unwrap();
    assert_eq!([&o.room["result"], &o.room["reason"]], ["o", "resignation"]);
}

#[test]
fn the_server_ends_a_game_on_time() {
    let server = Server::start(&HOSTING);
    let ([mut x, _o], _) = seated(&server, json!({ "seconds": 1, "increment": 0 }));
    x.play(0, "e5").unwrap();
    x.wait_for_room(|room| !room["result"].is_null());
    assert_eq!([&x.room["result"], &x.room["reason"]], ["x", "time"]);
}

#[test]
fn the_queue_pairs_equal_terms_only() {
    let server = Server::start(&HOSTING);
    let queue = |rules: &str| json!({ "type": "online", "action": { "kind": "queue", "name": rules, "terms": { "rules": rules, "clock": null } } });
    let [mut other, mut first, mut second] = [(); 3].map(|()| server.client());
    other.send(queue("codingame"));
    first.send(queue("standard"));
    let tickets = [second.ask(queue("standard")).unwrap(), first.reply().unwrap()];
    assert_eq!(tickets[0]["room"], tickets[1]["room"]);
    assert_ne!(second.watch(&tickets[0]), first.watch(&tickets[1]));
    assert_eq!(first.room["names"], json!(["standard", "standard"]));
}

#[test]
fn rooms_names_and_clocks_have_limits() {
    let server = Server::start(&["--listen", "127.0.0.1", "--max-rooms", "1"]);
    let mut client = server.client();
    let invite = |name: &str, seconds: u32| json!({ "kind": "invite", "name": name, "terms": { "rules": "standard", "clock": { "seconds": seconds, "increment": 0 } } });
    assert!(client.act(invite(&"n".repeat(25), 60)).unwrap_err().contains("24 characters"));
    assert!(client.act(invite("a", 0)).unwrap_err().contains("1 to 10800 seconds"));
    client.act(invite("a", 60)).unwrap();
    assert!(client.act(invite("a", 60)).unwrap_err().contains("full"));
    assert!(
        client
            .act(json!({ "kind": "watch", "room": "' OR 1 --" }))
            .unwrap_err()
            .contains("no such game")
    );
}

#[test]
fn a_version_1_database_opens_and_other_files_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ninefold-board.sqlite");
    let sample = include_bytes!("../data/board-v1.sqlite");
    let newer = [&sample[..63], &[9], &sample[64..]].concat();
    for (bytes, cause) in [
        (&b"some notes, and certainly not a database"[..], "not a database"),
        (&newer, "schema version 9"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let stderr =
            String::from_utf8(command(&folder, &HOSTING, 0).output().unwrap().stderr).unwrap();
        assert!(stderr.contains(cause) && std::fs::read(&path).unwrap() == bytes, "{stderr}");
    }
    std::fs::write(&path, sample).unwrap();
    let server = Server::start_in(folder, &HOSTING);
    let mut client = server.client();
    assert_eq!(client.watch(&json!({ "room": "sample", "token": "second" })), "o");
    assert_eq!(
        [&client.room["moves"], &client.room["names"], &client.room["clock"]["seconds"]],
        [&json!(["e5"]), &json!(["One", "Two"]), &json!(300)]
    );
    client.play(1, "d6").unwrap();
}
