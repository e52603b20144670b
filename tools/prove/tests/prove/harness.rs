use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// X wins it under `codingame`, in some hundred thousand nodes.
pub const WON: &str = "3x3o1/2o2xx2/xo1xoo3/1x1oo4/ox6o/1x2x2xx/3xo2xx/oooox4/3xo3o x 17 c8";

pub fn manifest() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A temporary directory, in which the proof's folder is `p`.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    /// One with a copy of a kept sample as that folder.
    pub fn with_sample(name: &str) -> Scratch {
        let scratch = Scratch::new();
        copy(&manifest().join("tests/data").join(name), &scratch.path(""));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("p").join(name)
    }

    pub fn files(&self, folder: &str, ending: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.to_str().unwrap().ends_with(ending));
        paths.sort();
        paths
    }

    /// `words` are split at spaces, and `position` is not.
    pub fn command(&self, words: &str, position: Option<&str>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold-prove"));
        command.current_dir(self.0.path()).args(words.split(' '));
        command.args(position.into_iter().flat_map(|text| ["-p", text]));
        command
    }

    /// The JSON that a command prints, if any.
    pub fn ok(&self, words: &str, position: Option<&str>) -> Value {
        let output = self.command(words, position).output().unwrap();
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap_or_default()
    }

    /// Runs a command that must exit with status 1, print nothing, and give `reason`.
    pub fn fails(&self, words: &str, position: Option<&str>, reason: &str) -> String {
        let output = self.command(words, position).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{words}: {error}");
        assert!(error.contains(reason), "{error}");
        error
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let path = entry.unwrap().path();
        let target = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy(&path, &target);
        } else {
            fs::copy(&path, &target).unwrap();
        }
    }
}

pub fn replace_in(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old), "{text}");
    fs::write(path, text.replace(old, new)).unwrap();
}
