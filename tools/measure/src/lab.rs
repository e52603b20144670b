//! The programs under test, and running them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use ninefold_shared::{CommandLine, Process, in_parallel};

pub static ROOT: LazyLock<PathBuf> =
    LazyLock::new(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
/// These only turn a hang into a failure.
const PROGRAM_SECONDS: &str = "36000";
const REPLY_TIME: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub struct Rival {
    pub name: String,
    pub command: String,
}

impl FromStr for Rival {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Rival, Self::Err> {
        let (name, command) = text.split_once('=').ok_or("expected NAME=COMMAND")?;
        Ok(Rival { name: name.to_owned(), command: command.to_owned() })
    }
}

pub struct Lab {
    pub rivals: Vec<Rival>,
    pub scale: u32,
    pub cores: usize,
    /// Games are kept here, so that a run that was killed goes on. Each build of the engine has its own.
    pub folder: PathBuf,
}

impl Lab {
    /// Builds the programs.
    pub fn new(rivals: Vec<Rival>, scale: u32) -> Result<Lab> {
        let packages =
            ["", "-arena", "-train", "-board"].map(|name| format!("--package=ninefold{name}"));
        output(bounded("cargo").args(["build", "--quiet", "--release"]).args(packages))?;
        let build = crc32fast::hash(&fs::read(program("ninefold"))?);
        let folder = ROOT.join(format!("target/measure/{build:08x}"));
        fs::create_dir_all(&folder)?;
        Ok(Lab { rivals, scale, cores: thread::available_parallelism()?.get(), folder })
    }

    pub fn last_release(&self) -> Result<&Rival> {
        self.rivals.first().context("this part needs a --rival")
    }

    /// Does `work` for each number below `count`, on every core.
    pub fn each<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        in_parallel(&mut vec![(); self.cores], count, |(), number| work(number))
            .into_iter()
            .collect()
    }
}

pub fn program(name: &str) -> String {
    ROOT.join("target/release").join(name).to_string_lossy().into_owned()
}

/// A command that runs at the top of the project, and not for ever.
pub fn bounded(program: &str) -> Command {
    let mut command = Command::new("timeout");
    command.args(["--foreground", PROGRAM_SECONDS, program]).current_dir(&*ROOT);
    command.stdin(Stdio::null()).stderr(Stdio::inherit());
    command
}

/// One of our programs, with arguments that have no spaces.
pub fn ours(name: &str, arguments: &str) -> Command {
    let mut command = bounded(&program(name));
    command.args(arguments.split_whitespace());
    command
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

pub fn start(command: &str) -> Result<Process> {
    Process::start(&CommandLine::from_str(command).map_err(anyhow::Error::msg)?, None)
}

/// The replies to `commands`, up to the one that has `last` in it.
pub fn ask(engine: &mut Process, commands: &str, last: &str) -> Result<Vec<String>> {
    engine.send(commands)?;
    let (deadline, mut lines) = (Instant::now() + REPLY_TIME, Vec::<String>::new());
    while !lines.last().is_some_and(|line| line.contains(last)) {
        lines.push(engine.receive(deadline)?.0);
    }
    Ok(lines)
}
