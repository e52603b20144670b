//! What the board asks of an engine, all of it through the protocol.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use ninefold::unstable::quote;
use ninefold::{Record, Rules, Square};
use ninefold_shared::ugi::{position_command, synchronise};
use ninefold_shared::{Fault, Process};
use serde_json::{Value, json};

use crate::engines::{Engine, Engines, PATIENCE};
use crate::findings::Findings;
use crate::limits::SEARCH_TIME;
use crate::outbox::Outbox;
use crate::requests::Task;

const POLL: Duration = Duration::from_millis(10);
const UPDATE_INTERVAL: Duration = Duration::from_millis(150);
const PROOF_NODES: u64 = 500_000;

pub struct Job {
    pub id: u64,
    pub record: Record,
    pub rules: Rules,
    pub task: Task,
    pub cancelled: Arc<AtomicBool>,
    pub outbox: Outbox,
}

impl Job {
    pub fn run(self, engines: &Engines, engine: usize) {
        let work = || {
            self.check()?;
            if self.cancelled.load(Relaxed) {
                return Ok(Value::Null);
            }
            engines.with(engine, |engine, process| {
                self.prepare(engine, process)?;
                match self.task {
                    Task::Move { millis, .. } => {
                        self.choose_move(process, Duration::from_millis(millis))
                    }
                    Task::Analyse => self.analyse(engine, process),
                    Task::Review => self.review(engine, process),
                }
            })
        };
        self.outbox.reply(self.id, work());
    }

    fn check(&self) -> Result<()> {
        if let Task::Move { millis, .. } = self.task {
            ensure!(
                Duration::from_millis(millis) <= SEARCH_TIME,
                "a search may take at most {SEARCH_TIME:?}"
            );
        }
        ensure!(
            matches!(self.task, Task::Review) || !self.record.end().is_over(),
            "the game is over"
        );
        Ok(())
    }

    fn prepare(&self, engine: &Engine, process: &mut Process) -> Result<()> {
        let (level, lines) = match self.task {
            Task::Move { level, .. } => (level, 1),
            Task::Analyse => (None, self.record.end().legal_moves().count() as i64),
            Task::Review => (None, 1),
        };
        let most_lines = engine.identity.option("MultiPV").and_then(|option| option.spin);
        let mut options = vec![
            ("Rules", self.rules.to_string()),
            ("MultiPV", most_lines.map_or(lines, |[.., most]| lines.min(most)).to_string()),
            ("DistinctMoves", "true".to_owned()),
            ("ShowWDL", "true".to_owned()),
            ("UCI_ShowWDL", "true".to_owned()),
        ];
        options
            .extend(engine.levels().map(|[own, ..]| ("Level", level.unwrap_or(own).to_string())));
        if engine.is_built_in {
            let elo = if let Task::Move { elo, .. } = self.task { elo } else { None };
            options.push(("UCI_LimitStrength", elo.is_some().to_string()));
            options.extend(elo.map(|elo| ("UCI_Elo", elo.to_string())));
        }
        for (name, value) in options {
            if let Some(option) = engine.identity.option(name) {
                option.check(&value).map_err(|takes| anyhow!("{name} must be {takes}"))?;
                process.send(&format!("setoption name {} value {value}", option.name))?;
            }
        }
        // A process serves many people, and a new game also gives a level a new seed.
        process.send(&format!("uginewgame\n{}", position_command(&self.record)))?;
        Ok(synchronise(process, PATIENCE).map(drop)?)
    }

    fn choose_move(&self, process: &mut Process, time: Duration) -> Result<Value> {
        let answer = self.exchange(
            process,
            &format!("go movetime {}", time.as_millis()),
            time,
            "bestmove",
            |_| {},
        )?;
        let square = answer.split_whitespace().nth(1).and_then(|text| text.parse::<Square>().ok());
        let legal = square.filter(|&square| self.record.end().play(square).is_ok());
        Ok(legal
            .with_context(|| format!("answered {}, which is not a legal move", quote(&answer)))?
            .to_string()
            .into())
    }

    fn analyse(&self, engine: &Engine, process: &mut Process) -> Result<Value> {
        let (position, mut findings) = (self.record.end(), Findings::default());
        for square in position
            .legal_moves()
            .take_while(|_| engine.is_built_in && !self.cancelled.load(Relaxed))
        {
            let command = format!("go solve nodes {PROOF_NODES} searchmoves {square}");
            self.exchange(process, &command, SEARCH_TIME, "bestmove", |line| {
                findings.read_proof(square, line);
            })?;
            // If one move is too hard, the rest would most likely only keep the user waiting.
            if !findings.is_proven(square) {
                break;
            }
        }
        let (mut next_update, mut has_news) = (Instant::now() + UPDATE_INTERVAL / 3, false);
        self.exchange(
            process,
            &format!("go movetime {}", SEARCH_TIME.as_millis()),
            SEARCH_TIME,
            "bestmove",
            |line| {
                has_news |= findings.read(line);
                if has_news && Instant::now() >= next_update {
                    self.outbox.send(
                        json!({ "id": self.id, "progress": findings.json(&position) })
                            .to_string()
                            .into(),
                    );
                    (next_update, has_news) = (Instant::now() + UPDATE_INTERVAL, false);
                }
            },
        )?;
        Ok(findings.json(&position))
    }

    fn review(&self, engine: &Engine, process: &mut Process) -> Result<Value> {
        ensure!(engine.is_built_in, "only the built-in engine reviews games");
        let mut moves = Vec::new();
        self.exchange(process, "review", SEARCH_TIME, "reviewok", |line| {
            moves.extend(
                line.strip_prefix("review ")
                    .and_then(|object| serde_json::from_str::<Value>(object).ok()),
            );
        })?;
        Ok(moves.into())
    }

    /// Sends `command`, and returns the line that starts with `last`.
    ///
    /// `on_line` gets the lines before it, and an empty one whenever the engine is quiet.
    fn exchange(
        &self,
        process: &mut Process,
        command: &str,
        time: Duration,
        last: &str,
        mut on_line: impl FnMut(&str),
    ) -> Result<String, Fault> {
        process.send(command)?;
        let (mut deadline, mut is_stopping) = (Instant::now() + time + POLL, false);
        loop {
            match process.poll(POLL)? {
                Some(line) if line.starts_with(last) => return Ok(line),
                line => on_line(&line.unwrap_or_default()),
            }
            let is_late = Instant::now() > deadline;
            if is_stopping && is_late {
                return Err(Fault::Stall);
            } else if !is_stopping && (is_late || self.cancelled.load(Relaxed)) {
                process.send("stop")?;
                (deadline, is_stopping) = (Instant::now() + PATIENCE / 3, true);
            }
        }
    }
}
