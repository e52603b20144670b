//! Running the server, and what it refuses at the door.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::client::Client;

pub const HOSTING: [&str; 2] = ["--listen", "127.0.0.1"];

pub struct Server {
    pub port: u16,
    pub folder: TempDir,
    child: Child,
    arguments: Vec<String>,
}

pub fn command(folder: &TempDir, arguments: &[impl AsRef<std::ffi::OsStr>], port: u16) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold-board"));
    command
        .current_dir(folder.path())
        .args(["--no-open", "--port", &port.to_string()])
        .args(arguments);
    command
}

fn launch(mut command: Command) -> (Child, u16) {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    (child, line.trim().trim_end_matches('/').rsplit(':').next().unwrap().parse().unwrap())
}

impl Server {
    pub fn start(arguments: &[&str]) -> Server {
        Server::start_in(tempfile::tempdir().unwrap(), arguments)
    }

    pub fn start_in(folder: TempDir, arguments: &[&str]) -> Server {
        let (child, port) = launch(command(&folder, arguments, 0));
        Server {
            port,
            folder,
            child,
            arguments: arguments.iter().map(|&word| word.to_owned()).collect(),
        }
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn revive(&mut self) {
        self.child = launch(command(&self.folder, &self.arguments, self.port)).0;
    }

    pub fn client(&self) -> Client {
        Client::forwarded(self.port, "192.0.2.1")
    }

    fn get(&self, path: &str, headers: &str) -> String {
        self.request(&format!("GET {path} HTTP/1.1\r\n{headers}"), "")
    }

    fn request(&self, head: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let length = body.len();
        write!(stream, "{head}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

#[test]
fn only_our_own_host_and_origin_are_served() {
    let local = Server::start(&[]);
    let public = Server::start(&["--listen", "127.0.0.1", "--host", "Board.example"]);
    for (server, path, headers, status) in [
        (&local, "/", "Host: localhost:1", "200"),
        (&local, "/", "Host: [::1]:1\r\nOrigin: http://[::1]:1", "200"),
        (&local, "/../Cargo.toml", "Host: localhost", "404"),
        (&local, "/", "Host: board.example", "403"),
        (&local, "/socket", "Host: localhost:1\r\nOrigin: http://other.example", "403"),
        (&local, "/socket", "Host: localhost:1\r\nOrigin: http://localhost:2", "403"),
        (&local, "/socket", "Host: localhost:1\r\nOrigin: null", "403"),
        (&public, "/", "Host: board.example\r\nOrigin: https://board.example", "200"),
        (&public, "/", "Host: other.example", "403"),
    ] {
        assert!(server.get(path, headers).starts_with(&format!("HTTP/1.1 {status}")), "{headers}");
    }
    assert!(
        local.get("/", "Host: localhost").contains("content-security-policy: default-src 'self'")
    );
}

#[test]
fn messages_that_are_wrong_too_many_or_too_long_are_refused() {
    let server = Server::start(&[]);
    let mut client = server.client();
    assert!(
        client
            .ask(json!({ "type": "run", "program": "sh" }))
            .unwrap_err()
            .contains("unknown variant `run`")
    );
    assert!(client.act(json!({ "kind": "leave" })).unwrap_err().contains("--listen"));
    (0..1_000).for_each(|_| client.send(json!({ "type": "stop" })));
    assert!((0..1_000).any(|_| {
        client.next()["error"].as_str().is_some_and(|error| error.contains("too many messages"))
    }));

    let mut client = server.client();
    client.send(json!({ "type": "hello", "text": "x".repeat(33_000) }));
    assert!(client.next()["error"].as_str().unwrap().contains("at most 32768 bytes"));
    assert!(server.client().ask(json!({ "type": "hello" })).is_ok());
}

#[test]
fn a_file_is_read_record_by_record_in_the_notation_asked_for() {
    let server = Server::start(&[]);
    let read = |notation: &str, file: &str| {
        server.request(&format!("POST /read/{notation} HTTP/1.1\r\nHost: localhost"), file)
    };
    let response = read("rowcol", "4 4 3 3\n\n4 4 0 0\n");
    assert!(
        response.contains("1. e5 d6 *") && response.contains(r#"{"line":3,"error":"#),
        "{response}"
    );
    assert!(read("chess", "e5").contains("a notation"));
    assert!(read("moves", &"e5\n".repeat(100_001)).contains("at most 100000 games"));
}

#[test]
fn the_invitation_names_the_address_that_others_can_reach() {
    for (arguments, address) in [
        (&HOSTING[..], None),
        (&["--listen", "127.0.0.1", "--host", "board.example"], Some("https://board.example/")),
    ] {
        let hello = Server::start(arguments).client().ask(json!({ "type": "hello" })).unwrap();
        assert_eq!(hello["address"].as_str(), address);
    }
}
