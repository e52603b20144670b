//! A client of the board's socket, for tests and the load benchmark.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, WebSocket};

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// The last state of the room that the server sent.
    pub room: Value,
    last_id: u64,
}

impl Client {
    /// Connects on loopback, as a proxy would for `addresses`. The time-out only turns a hang into a
    /// failure.
    pub fn forwarded(port: u16, addresses: &str) -> Client {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let url = format!("ws://127.0.0.1:{port}/socket").parse().unwrap();
        let request = ClientRequestBuilder::new(url).with_header("X-Forwarded-For", addresses);
        Client {
            socket: tungstenite::client(request, stream).unwrap().0,
            room: Value::Null,
            last_id: 0,
        }
    }

    pub fn send(&mut self, mut request: Value) {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        self.socket.send(request.to_string().into()).unwrap();
    }

    pub fn next(&mut self) -> Value {
        let text = std::iter::repeat_with(|| self.socket.read().unwrap()).find(|it| !it.is_ping());
        let message: Value = serde_json::from_str(text.unwrap().to_text().unwrap()).unwrap();
        if message["room"].is_object() {
            self.room = message["room"].clone();
        }
        message
    }

    /// The reply to the last request.
    pub fn reply(&mut self) -> Result<Value, String> {
        loop {
            let message = self.next();
            if message["id"] == self.last_id && message.get("progress").is_none() {
                return message
                    .get("ok")
                    .cloned()
                    .ok_or_else(|| message["error"].as_str().unwrap().to_owned());
            }
        }
    }

    pub fn ask(&mut self, request: Value) -> Result<Value, String> {
        self.send(request);
        self.reply()
    }

    pub fn act(&mut self, action: Value) -> Result<Value, String> {
        self.ask(json!({ "type": "online", "action": action }))
    }

    pub fn watch(&mut self, ticket: &Value) -> Value {
        self.act(json!({ "kind": "watch", "room": ticket["room"], "token": ticket["token"] }))
            .unwrap()["seat"]
            .clone()
    }

    pub fn wait_for_room(&mut self, condition: impl Fn(&Value) -> bool) {
        while !condition(&self.room) {
            self.next();
        }
    }

    pub fn play(&mut self, ply: usize, square: &str) -> Result<Value, String> {
        self.act(json!({ "kind": "move", "ply": ply, "square": square }))
    }
}

/// Seats two clients as X and O in a new room, and returns their tickets.
pub fn begin_game([x, o]: &mut [Client; 2], clock: Value) -> [Value; 2] {
    let terms = json!({ "rules": "standard", "clock": clock });
    let invitation = x
        .act(json!({ "kind": "invite", "name": "Player one", "terms": terms, "side": 0 }))
        .unwrap();
    x.watch(&invitation);
    o.watch(&json!({ "room": invitation["room"] }));
    let second = o.act(json!({ "kind": "sit", "name": "Player two" })).unwrap();
    o.watch(&second);
    [invitation, second]
}
