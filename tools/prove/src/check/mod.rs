//! `ninefold-prove check`. It uses no network, no hash key and none of the solver's code.

mod game;
mod goal;
pub mod part;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninefold::{Player, Position, Rules, Value};
use ninefold_shared::{Progress, Shard};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::game::State;
pub use self::goal::Goal;
use crate::json::{self, ValueName, text};

/// Where a run's folder has its certificate, and where that has its claim.
pub const CERTIFICATE: &str = "certificate";
pub const CLAIM: &str = "claim.json";

/// That a position has a value for the side to move.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Claim {
    #[serde(with = "text")]
    pub rules: Rules,
    #[serde(with = "text", rename = "fen")]
    pub position: Position,
    #[serde(with = "ValueName")]
    pub value: Value,
}

impl Claim {
    /// A win or a loss needs one strategy, and a draw needs one for each player.
    pub fn goals(&self) -> Vec<Goal> {
        let goal = |attacker: Player, wins: bool| Goal { rules: self.rules, attacker, wins };
        let mover = self.position.side_to_move();
        match self.value {
            Value::Win => vec![goal(mover, true)],
            Value::Loss => vec![goal(!mover, true)],
            Value::Draw => vec![goal(mover, false), goal(!mover, false)],
        }
    }
}

/// Checks a certificate against the rules alone, and exits with status 1 if it is wrong
#[derive(clap::Args)]
pub struct Check {
    /// The folder of a finished run, or the certificate from it
    folder: PathBuf,
    /// Checks only part I of N. The claim stands once all N have passed
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
}

impl Check {
    pub fn run(&self) -> Result<()> {
        let inner = self.folder.join(CERTIFICATE);
        let folder = if inner.is_dir() { &inner } else { &self.folder };
        let claim: Claim =
            json::read(&folder.join(CLAIM)).context("no finished proof was found")?;
        for goal in claim.goals() {
            let name = goal.file_name(&State::new(&claim.position));
            ensure!(folder.join(&name).is_file(), "the claim's own part {name} is missing");
        }

        let mut names = parts(folder)?;
        // A shard goes by the name alone, so that machines agree on it whatever else they see.
        names.retain(|name| self.shard.owns(name.bytes().map(u64::from).fold(0, mix) >> 32));
        let progress = Progress::new("parts", 0, names.len() as u64);
        let (mut moves, mut bytes) = (0, 0);
        for name in &names {
            let path = folder.join(name);
            moves += part::check(folder, name, claim.rules).context(path.display().to_string())?;
            bytes += path.metadata()?.len();
            progress.advance(1, String::new());
        }
        progress.clear();
        ninefold_shared::print(json!({
            "fen": claim.position.to_string(),
            "rules": claim.rules.to_string(),
            (if self.shard == Shard::WHOLE { "value" } else { "claim" }): claim.value.to_string(),
            "parts": names.len(),
            "moves": moves,
            "bytes": bytes,
        }))
    }
}

fn mix(hash: u64, byte: u64) -> u64 {
    (hash ^ byte).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Every file that could be cited, even where file names ignore case.
pub fn parts(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| is_part(&name.to_ascii_lowercase()));
    names.sort();
    Ok(names)
}

/// Whether `name` has the form of [`Goal::file_name`]. Other files are not ours.
fn is_part(name: &str) -> bool {
    let words = Vec::from_iter(name.strip_suffix(".gz").unwrap_or_default().split('-'));
    let is_state = |name: &str| name.len() == 40 && name.bytes().all(|it| it.is_ascii_hexdigit());
    matches!(words[..], ["x" | "o", "wins" | "holds", state] if is_state(state))
}
