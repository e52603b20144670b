//! The engines that the user named, and the processes that run them.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ninefold_shared::ugi::{Identity, synchronise};
use ninefold_shared::{CommandLine, Process};
use serde_json::{Value, json};

use crate::limits::Busy;

/// With this variable set, the board's own program is Ninefold, so there is always an engine.
pub const ACT_AS_ENGINE: &str = "NINEFOLD_BOARD_ACT_AS_ENGINE";
/// What the page calls the built-in engine.
const PAGE_NAME: &str = "Ninefold";
pub const PATIENCE: Duration = Duration::from_secs(10);

pub struct Engine {
    command: CommandLine,
    pub name: String,
    pub identity: Identity,
    /// Only the built-in engine is known to have `go solve` and `review`. No handshake lists them.
    pub is_built_in: bool,
}

impl Engine {
    /// The default, least and greatest level, if it lists that option.
    pub fn levels(&self) -> Option<[i64; 3]> {
        self.identity.option("Level")?.spin
    }
}

pub struct Engines {
    all: Vec<Engine>,
    most_processes: usize,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    /// Processes at rest, each with its engine's number.
    idle: Vec<(usize, Process)>,
    busy: usize,
}

impl Engines {
    /// Starts each engine once, so that a wrong command is reported at launch.
    pub fn new(others: Vec<CommandLine>, most_processes: usize) -> Result<Engines> {
        let own = CommandLine::program(std::env::current_exe()?).with_variable(ACT_AS_ENGINE);
        let mut all: Vec<Engine> = Vec::new();
        for command in [own].into_iter().chain(others) {
            let (_, identity) = launch(&command)?;
            let mut name = identity.name.clone().unwrap_or_else(|| command.name());
            // Stored games name their engines, so no two may share a name.
            if all.iter().any(|other| other.name == name || name == PAGE_NAME) {
                name += &format!(" #{}", all.len() + 1);
            }
            all.push(Engine { command, name, identity, is_built_in: all.is_empty() });
        }
        Ok(Engines { all, most_processes, pool: Mutex::default() })
    }

    pub fn describe(&self) -> Value {
        let describe = |engine: &Engine| {
            let (level, has_rules) = (engine.levels(), engine.identity.option("Rules").is_some());
            json!({ "name": engine.name, "level": level, "levels": level.is_some(), "hasRules": has_rules })
        };
        self.all.iter().map(describe).collect()
    }

    /// Lends a process to `work`. If that fails, the process is killed and not lent again.
    pub fn with<T>(
        &self,
        number: usize,
        work: impl FnOnce(&Engine, &mut Process) -> Result<T>,
    ) -> Result<T> {
        let engine = self.all.get(number).context("there is no such engine")?;
        // One that died at rest is replaced without a word.
        let resting =
            self.reserve(number)?.take_if(|process| synchronise(process, PATIENCE).is_ok());
        let process =
            resting.map_or_else(|| launch(&engine.command).map(|(process, _)| process), Ok);
        let result = process.and_then(|mut process| Ok((work(engine, &mut process)?, process)));
        let mut pool = self.pool();
        pool.busy -= 1;
        let (value, process) = result.with_context(|| engine.name.clone())?;
        pool.idle.push((number, process));
        Ok(value)
    }

    fn reserve(&self, number: usize) -> Result<Option<Process>> {
        let mut pool = self.pool();
        ensure!(
            pool.busy < self.most_processes,
            Busy(format!("all {} engine processes are busy", self.most_processes))
        );
        pool.busy += 1;
        let found = pool
            .idle
            .iter()
            .position(|(engine, _)| *engine == number)
            .map(|index| pool.idle.remove(index).1);
        let room = self.most_processes - pool.busy;
        pool.idle.truncate(room);
        Ok(found)
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().expect("nothing panics under this lock")
    }
}

fn launch(command: &CommandLine) -> Result<(Process, Identity)> {
    let mut process = Process::start(command, None)?;
    let identity = Identity::ask(&mut process, "ugi", PATIENCE)
        .with_context(|| format!("'{command}' did not answer 'ugi'"))?;
    Ok((process, identity))
}
