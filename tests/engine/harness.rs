//! Driving the real binary. Time-outs here only turn a hang into a failure.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use ninefold::{Position, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub const ENGINE: &str = env!("CARGO_BIN_EXE_ninefold");
const PATIENCE: Duration = Duration::from_secs(120);

/// X has the top three boards.
pub const X_WON: &str = "a8 a6 b8 d6 c8 h6 d8 b6 e8 e6 f8 i6 g8 c6 h8 f6 i8";
/// Over with no line: drawn under `standard`, and X's under `codingame`.
pub const NO_LINE: &str = "xoxoxx1oo/oxooxxxxx/oxoxoooox/xxxoxoxo1/o1xoxoooo/xxooo1xxo/ooxxooxxx/oxxooxxx1/1oxxxooxo o 38 f9";

/// The binary, or the command line in `NINEFOLD_TEST_ENGINE`, which runs it on another platform.
fn engine() -> Command {
    let Ok(line) = std::env::var("NINEFOLD_TEST_ENGINE") else { return Command::new(ENGINE) };
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().expect("NINEFOLD_TEST_ENGINE names a program"));
    command.args(words);
    command
}

pub fn spawn(arguments: &[&str]) -> Child {
    spawn_piped(engine(), arguments)
}

fn spawn_piped(mut command: Command, arguments: &[&str]) -> Child {
    command.args(arguments).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn wait(child: &mut Child) -> Option<i32> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code();
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    panic!("the engine did not exit");
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub lines: Vec<String>,
    pub stderr: String,
}

pub fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    finish(spawn(arguments), input)
}

#[cfg(target_os = "linux")]
pub fn run_program(program: &str, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    finish(spawn_piped(Command::new(program), arguments), input)
}

fn finish(mut child: Child, input: impl Into<Vec<u8>>) -> Run {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    thread::spawn(move || stdin.write_all(&input));
    let read = |mut stream: Box<dyn Read + Send>| {
        thread::spawn(move || {
            let mut text = String::new();
            stream.read_to_string(&mut text).unwrap();
            text
        })
    };
    let stdout = read(Box::new(child.stdout.take().unwrap()));
    let stderr = read(Box::new(child.stderr.take().unwrap()));
    let code = wait(&mut child);
    let stdout = stdout.join().unwrap();
    assert!(stdout.is_empty() || stdout.ends_with('\n'), "{stdout}");
    Run { code, lines: stdout.lines().map(String::from).collect(), stderr: stderr.join().unwrap() }
}

/// The replies to piped commands, from an engine that must exit cleanly.
pub fn batch(input: impl Into<Vec<u8>>) -> Vec<String> {
    let run = run(&[], input);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.lines
}

pub struct Engine {
    child: Child,
    stdin: ChildStdin,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start(arguments: &[&str]) -> Engine {
        let mut child = spawn(arguments);
        let (sender, lines) = channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Engine { stdin: child.stdin.take().unwrap(), child, lines }
    }

    pub fn send(&mut self, text: &str) {
        self.stdin.write_all(format!("{text}\n").as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine answers")
    }

    pub fn line_if_any(&mut self) -> Option<String> {
        self.lines.try_recv().ok()
    }

    /// Every line up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines.last().unwrap().starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    pub fn ask(&mut self, text: &str, prefix: &str) -> Vec<String> {
        self.send(text);
        self.until(prefix)
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        wait(&mut self.child)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

pub fn starting<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}

pub fn without_search_info(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).filter(|line| !line.starts_with("info depth")).collect()
}

/// The lines with the figures that depend on the clock left out.
pub fn without_times(lines: &[String]) -> Vec<String> {
    let strip = |line: &String| {
        let words: Vec<&str> = line.split(' ').collect();
        let keep = |&index: &usize| index == 0 || !["nps", "time"].contains(&words[index - 1]);
        (0..words.len()).filter(keep).map(|index| words[index]).collect::<Vec<_>>().join(" ")
    };
    lines.iter().map(strip).collect()
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ')
        .skip_while(|&word| word != key)
        .nth(1)
        .unwrap_or_else(|| panic!("no {key} in {line}"))
}

/// The last `info` line of each search.
pub fn final_infos(lines: &[String]) -> Vec<&str> {
    lines
        .windows(2)
        .filter(|pair| pair[1].starts_with("bestmove"))
        .map(|pair| pair[0].as_str())
        .collect()
}

pub fn after(mut position: Position, moves: &str) -> Position {
    for text in moves.split_whitespace() {
        position
            .play(text.parse::<Square>().unwrap())
            .unwrap_or_else(|cause| panic!("{text} in {moves}: {cause}"));
    }
    position
}

pub fn played(moves: &str) -> Position {
    after(Position::start(), moves)
}

pub fn data_path(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn data(name: &str) -> String {
    std::fs::read_to_string(data_path(name)).unwrap()
}

pub fn json_lines<'a>(
    lines: impl IntoIterator<Item = &'a (impl AsRef<str> + ?Sized + 'a)>,
) -> Vec<Value> {
    lines.into_iter().map(|line| serde_json::from_str(line.as_ref()).unwrap()).collect()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Enough random choices for a whole game.
pub fn choices() -> impl Strategy<Value = Vec<prop::sample::Index>> {
    prop::collection::vec(any::<prop::sample::Index>(), 81)
}
