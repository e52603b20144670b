//! Running the arena in a scratch folder, with the workspace's programs on the path.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use ninefold::{Record, Records};
use serde_json::{Value, json};

pub const UNEVEN: &str =
    "match ninefold ninefold --name 1:deep --depth 1:4 --name 2:shallow --depth 2:1";

#[cfg(unix)]
pub static ROOT: LazyLock<PathBuf> =
    LazyLock::new(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));

static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_BIN_EXE_ninefold-arena")).parent().unwrap();
    let engine = folder.join("ninefold").with_extension(std::env::consts::EXE_EXTENSION);
    assert!(engine.exists(), "these tests need the engine: run `cargo test --workspace`");
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([folder.to_owned()].into_iter().chain(std::env::split_paths(&inherited)))
        .unwrap()
});

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", &*PATH).stdin(Stdio::null());
        command
    }

    /// In `arguments`, `~` stands for a space within one argument.
    pub fn arena(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_ninefold-arena"));
        command.args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    /// Standard output and standard error of a run that must succeed.
    pub fn run(&self, arguments: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.arena(arguments).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(status.success(), "{arguments}: {stderr}");
        (stdout, stderr)
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).0).unwrap()
    }

    /// Standard error of a run that must fail.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.arena(arguments).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

/// What two runs of the same games must agree on.
pub fn counts(summary: &Value) -> Value {
    let row = &summary["pairings"][0];
    json!([summary["games"], row["name"], row["wins"], row["draws"], row["losses"], row["pairs"]])
}

/// One field of each engine's row.
pub fn column(summary: &Value, field: &str) -> Value {
    summary["engines"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

pub fn pair_count(summary: &Value) -> u64 {
    summary["pairings"][0]["pairs"].as_array().unwrap().iter().filter_map(Value::as_u64).sum()
}

pub fn tags<'a>(pgn: &'a str, name: &str) -> Vec<&'a str> {
    pgn.lines()
        .filter_map(|line| line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]"))
        .collect()
}

/// The book moves of each game.
pub fn books(pgn: &str) -> Vec<String> {
    let book = |record: Record| {
        let moves = record.moves().iter().filter(|played| played.comment == "book");
        moves.map(|played| played.square.to_string()).collect::<Vec<String>>().join(" ")
    };
    Records::new(pgn.as_bytes()).map(|game| book(game.unwrap())).collect()
}

/// The time-out only turns a hang into a failure.
pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting");
        std::thread::sleep(Duration::from_millis(5));
    }
}
