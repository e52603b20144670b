//! What one visitor, and all of them together, may create.

use serde_json::{Value, json};

use crate::client::Client;
use crate::server::Server;

fn invite(client: &mut Client) -> Result<Value, String> {
    client.act(
        json!({ "kind": "invite", "name": "", "terms": { "rules": "standard", "clock": null } }),
    )
}

fn invite_and_abort(client: &mut Client) -> Result<Value, String> {
    let ticket = invite(client)?;
    client.watch(&ticket);
    client.act(json!({ "kind": "abort" }))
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
fn the_forwarded_address_counts_only_if_the_proxy_is_trusted() {
    for trust in [&[][..], &["--trust-proxy"]] {
        let server =
            Server::start(&[&["--listen", "127.0.0.1", "--per-address", "1"], trust].concat());
        let from = |addresses: &str| invite(&mut Client::forwarded(server.port, addresses));
        from("2001:db8::1").unwrap();
        let refusal = from("192.0.2.9, 2001:db8::2").unwrap_err();
        assert!(refusal.contains("1 unfinished games from one address"));
        assert_eq!(from("192.0.2.9").is_ok(), !trust.is_empty());
    }
}

#[test]
fn finished_games_count_toward_the_hour_and_the_database() {
    let flags =
        ["--listen", "127.0.0.1", "--trust-proxy", "--per-address", "1", "--max-games", "4"];
    let mut server = Server::start(&flags);
    let mut client = server.client();
    (0..3).for_each(|_| drop(invite_and_abort(&mut client).unwrap()));
    assert!(invite(&mut client).unwrap_err().contains("3 new games an hour"));
    invite_and_abort(&mut Client::forwarded(server.port, "192.0.2.2")).unwrap();
    server.kill();
    server.revive();
    assert!(invite(&mut server.client()).unwrap_err().contains("has stored 4 games"));
}

#[test]
fn a_connection_too_many_is_told_why() {
    let server = Server::start(&["--listen", "127.0.0.1", "--trust-proxy", "--per-address", "1"]);
    let _held = [(); 5].map(|()| server.client());
    assert!(
        server.client().next()["error"]
            .as_str()
            .unwrap()
            .contains("5 connections from one address")
    );
    invite(&mut Client::forwarded(server.port, "192.0.2.2")).unwrap();
}
