//! The caller's side of UGI and UCI.

use std::time::{Duration, Instant};

use ninefold::{Position, Record, Square};

use crate::process::{Fault, Process};

/// An option that an engine listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    /// Its name, as the engine spells it.
    pub name: String,
    /// The default, least and greatest value of a `spin`.
    pub spin: Option<[i64; 3]>,
    /// The values of a `combo` or a `check`.
    pub choices: Vec<String>,
}

impl EngineOption {
    /// Reads the words after `option name`.
    fn parse(words: &[&str]) -> EngineOption {
        let type_at = words.iter().position(|&word| word == "type").unwrap_or(words.len());
        let (name, words) = words.split_at(type_at);
        let spin = || Some([after(words, "default")?, after(words, "min")?, after(words, "max")?]);
        let choices = match words.get(1) {
            Some(&"check") => vec!["true".to_owned(), "false".to_owned()],
            Some(&"combo") => {
                let choice = |words: &[&str]| {
                    words.split(|&word| word == "default").next().unwrap_or_default().join(" ")
                };
                words.split(|&word| word == "var").skip(1).map(choice).collect()
            }
            _ => Vec::new(),
        };
        EngineOption { name: name.join(" "), spin: spin(), choices }
    }

    /// Checks `value` against the listing. The error says what the option takes.
    pub fn check(&self, value: &str) -> Result<(), String> {
        let value = value.trim();
        let is_choice = self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value));
        match self.spin {
            Some([_, min, max]) if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) => {
                Err(format!("a whole number from {min} to {max}"))
            }
            None if !self.choices.is_empty() && !is_choice => Err(self.choices.join(" or ")),
            _ => Ok(()),
        }
    }
}

/// What an engine says of itself in the handshake.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    /// Its `id name`.
    pub name: Option<String>,
    /// Its options.
    pub options: Vec<EngineOption>,
}

impl Identity {
    /// Sends `greeting`, which is `ugi` or `uci`, and reads the answer.
    pub fn ask(
        process: &mut Process,
        greeting: &str,
        patience: Duration,
    ) -> Result<Identity, Fault> {
        process.send(greeting)?;
        let deadline = Instant::now() + patience;
        let mut identity = Identity::default();
        loop {
            let (line, _) = process.receive(deadline)?;
            match line.split_whitespace().collect::<Vec<&str>>()[..] {
                ["ugiok" | "uciok"] => return Ok(identity),
                ["id", "name", ref name @ ..] => identity.name = Some(name.join(" ")),
                ["option", "name", ref words @ ..] => {
                    identity.options.push(EngineOption::parse(words))
                }
                _ => {}
            }
        }
    }

    /// The option called `name`, in any letter case, and with or without spaces.
    pub fn option(&self, name: &str) -> Option<&EngineOption> {
        let plain = |name: &str| name.replace(' ', "").to_ascii_lowercase();
        self.options.iter().find(|option| plain(&option.name) == plain(name))
    }
}

/// Waits until the engine is ready, and returns the first error that it reported meanwhile.
pub fn synchronise(process: &mut Process, patience: Duration) -> Result<Option<String>, Fault> {
    process.send("isready")?;
    let deadline = Instant::now() + patience;
    let mut complaint = None;
    loop {
        match process.receive(deadline)?.0 {
            line if line == "readyok" => return Ok(complaint),
            line => {
                complaint = complaint.or(line.strip_prefix("info string error ").map(str::to_owned))
            }
        }
    }
}

/// The `position` command for the end of `record`.
pub fn position_command(record: &Record) -> String {
    let mut command = match record.start() {
        start if start == Position::start() => "position startpos".to_owned(),
        // Some engines read the side to move only in upper case.
        start => format!("position fen {start}").replace(" x ", " X ").replace(" o ", " O "),
    };
    if !record.moves().is_empty() {
        command += " moves";
        command.extend(record.squares().map(|square| format!(" {square}")));
    }
    command
}

/// A score, from the side of the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// `cp`
    Centipawns(i32),
    /// `mate`, which is negative for a loss.
    Mate(i32),
}

/// An `info` line that has a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    /// Its `score`.
    pub score: Score,
    /// Its `depth`, or 0.
    pub depth: u32,
    /// Its `multipv`, or 1.
    pub rank: usize,
    /// Its `nodes`, or 0.
    pub nodes: u64,
    /// Its `wdl`.
    pub wdl: Option<[u32; 3]>,
    /// Its `pv`, which is not checked against any position.
    pub pv: Vec<Square>,
}

impl Info {
    /// Reads `line`, if it is one.
    pub fn parse(line: &str) -> Option<Info> {
        let words =
            line.strip_prefix("info")?.split_whitespace().take_while(|&word| word != "string");
        let words: Vec<&str> = words.collect();
        let from = |key: &'static str| words.iter().skip_while(move |&&word| word != key).skip(1);
        let wdl: Vec<u32> = from("wdl").take(3).map_while(|word| word.parse().ok()).collect();
        Some(Info {
            score: after(&words, "cp")
                .map(Score::Centipawns)
                .or(after(&words, "mate").map(Score::Mate))?,
            depth: after(&words, "depth").unwrap_or(0),
            rank: after(&words, "multipv").unwrap_or(1),
            nodes: after(&words, "nodes").unwrap_or(0),
            wdl: wdl.try_into().ok(),
            pv: from("pv").map_while(|word| word.parse().ok()).collect(),
        })
    }
}

fn after<T: std::str::FromStr>(words: &[&str], key: &str) -> Option<T> {
    words.iter().skip_while(|&&word| word != key).nth(1)?.parse().ok()
}
