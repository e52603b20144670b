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
fn a_room_can_be_seen_without_following_it() {
    let server = Server::start(&HOSTING);
    let ([mut x, _o], tickets) = seated(&server, Value::Null);
    x.play(0, "e5").unwrap();
    let mut other = server.client();
    let room = other.act(json!({ "kind": "peek", "room": tickets[0]["room"] })).unwrap();
    assert_eq!(room["moves"], json!(["e5"]));
    assert!(other.act(json!({ "kind": "resign" })).unwrap_err().contains("not in a game"));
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
    let ([mut x, mut o], _) = seated(&server, json!({ "seconds": 1, "increment": 0 }));
    x.play(0, "e5").unwrap();
    assert!(x.room["ticking"].is_null());
    o.play(1, "d6").unwrap();
    x.wait_for_room(|room| !room["result"].is_null());
    assert_eq!([&x.room["result"], &x.room["reason"]], ["o", "time"]);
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
fn a_lost_reply_loses_no_seat_and_gives_no_second_one() {
    let mut server = Server::start(&HOSTING);
    let [own, friends] = ["a", "b"].map(|digit| digit.repeat(32));
    let terms = json!({ "rules": "standard", "clock": null });
    let invite = json!({ "kind": "invite", "name": "", "terms": terms, "token": own });
    let find = json!({ "kind": "find", "token": own });
    assert!(server.client().act(find.clone()).unwrap().is_null());
    let ticket = server.client().act(invite.clone()).unwrap();
    server.kill();
    server.revive();
    for again in [invite, find] {
        assert_eq!(server.client().act(again).unwrap(), ticket);
    }
    for _ in 0..2 {
        let mut friend = server.client();
        friend.watch(&json!({ "room": ticket["room"] }));
        assert_eq!(
            friend.act(json!({ "kind": "sit", "name": "", "token": friends })).unwrap()["token"],
            friends
        );
    }
}

#[test]
fn a_game_is_aborted_before_both_have_moved_and_claimed_after() {
    let mut server = Server::start(&["--listen", "127.0.0.1", "--claim-after", "0"]);
    let [abort, claim] = ["abort", "claim"].map(|kind| json!({ "kind": kind }));
    let ([mut x, mut o], aborted) = seated(&server, Value::Null);
    x.play(0, "e5").unwrap();
    o.act(abort.clone()).unwrap();

    let ([mut x, mut o], _) = seated(&server, Value::Null);
    x.play(0, "e5").and_then(|_| o.play(1, "d6")).unwrap();
    assert!(x.act(abort).unwrap_err().contains("both players have moved"));
    assert!(x.act(claim.clone()).unwrap_err().contains("is here"));
    drop(o);
    x.wait_for_room(|room| room["claimIn"][1] == 0);
    x.act(claim).unwrap();
    assert_eq!([&x.room["result"], &x.room["reason"]], ["x", "abandonment"]);

    server.kill();
    server.revive();
    let mut o = server.client();
    o.watch(&aborted[1]);
    assert_eq!([&o.room["result"], &o.room["reason"]], [&Value::Null, &json!("abort")]);
    assert!(o.play(1, "d6").unwrap_err().contains("over"));
}

#[test]
fn a_link_that_answers_no_ping_has_been_gone_since_its_last_word() {
    let server = Server::start(&HOSTING);
    let ([mut x, mut silent], _) = seated(&server, Value::Null);
    x.play(0, "e5").and_then(|_| silent.play(1, "d6")).unwrap();
    x.wait_for_room(|room| room["claimIn"][1].is_u64());
    assert!(x.room["claimIn"][1].as_u64() <= Some(30_000));
}

#[test]
fn one_who_has_just_gone_loses_no_game_and_starts_no_rematch() {
    let server = Server::start(&HOSTING);
    let kind = |kind: &str| json!({ "kind": kind });
    let ([mut x, mut o], tickets) = seated(&server, Value::Null);
    x.play(0, "e5").and_then(|_| o.play(1, "d6")).and_then(|_| o.act(kind("leave"))).unwrap();
    assert!(x.act(kind("claim")).unwrap_err().contains("more to come back"));
    o.watch(&tickets[1]);
    for action in ["resign", "rematch", "leave"] {
        o.act(kind(action)).unwrap();
    }
    x.act(kind("rematch")).unwrap();
    assert_eq!([&x.room["next"], &x.room["offer"]], [&Value::Null, &json!("x")]);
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
