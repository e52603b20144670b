//! The flags that describe the engines.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use ninefold::Rules;
use ninefold::unstable::printable;
use ninefold_shared::CommandLine;

use super::dialect::Dialect;
use super::entrant::{Assignment, Entrant, number_equal_names};
use super::fingerprint::{Fingerprint, Watch};
use super::limits::{GivenClock, Limits, Millis};
use super::transcript::Transcript;

/// A move may overrun `--movetime` by this much. A clock is exact.
const MOVE_TIME_MARGIN: Duration = Duration::from_millis(100);
const CODINGAME_TURN: Duration = Duration::from_millis(100);
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);

/// A flag's value for every engine, or with the prefix `N:` for the Nth alone.
#[derive(Clone, Debug)]
struct Each<T> {
    engine: Option<usize>,
    value: T,
}

impl<T: FromStr<Err: Display>> FromStr for Each<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Each<T>, String> {
        let prefixed =
            text.split_once(':').and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
        let value = prefixed
            .map_or(text, |(_, rest)| rest)
            .parse()
            .map_err(|error: T::Err| error.to_string())?;
        Ok(Each { engine: prefixed.map(|(engine, _)| engine), value })
    }
}

fn given<T: Clone>(values: &[Each<T>], engine: Option<usize>) -> impl Iterator<Item = T> {
    values.iter().filter(move |each| each.engine == engine).map(|each| each.value.clone())
}

/// The engine's own value, or else the shared one.
fn chosen<T: Clone>(values: &[Each<T>], engine: usize) -> Option<T> {
    given(values, None).chain(given(values, Some(engine))).last()
}

fn engines_named<T>(values: &[Each<T>]) -> Vec<usize> {
    values.iter().filter_map(|each| each.engine).collect()
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engines (N: before a value gives it to the Nth engine alone)")]
pub struct EntrantFlags {
    /// Time for each move [default: 100, if there is no other limit]
    #[arg(long, value_name = "[N:]MS")]
    movetime: Vec<Each<Millis>>,
    /// A clock for the game, in seconds, such as 10+0.1, or for each so many moves, such as 40/60
    #[arg(long, value_name = "[N:]BASE+INC")]
    tc: Vec<Each<GivenClock>>,
    /// Nodes for each move
    #[arg(long, value_name = "[N:]COUNT")]
    nodes: Vec<Each<u64>>,
    /// Depth for each move
    #[arg(long, value_name = "[N:]PLIES")]
    depth: Vec<Each<u32>>,
    /// The name in records and tables [default: the program's]
    #[arg(long, value_name = "[N:]NAME")]
    name: Vec<Each<String>>,
    /// An engine option
    #[arg(long, value_name = "[N:]NAME=VALUE")]
    option: Vec<Each<Assignment>>,
    /// ugi, uci, codingame, riddles or theaigames [default: ugi]
    #[arg(long, value_name = "[N:]DIALECT")]
    dialect: Vec<Each<Dialect>>,
    /// The folder that the engine runs in, and that its command is relative to
    #[arg(long, value_name = "[N:]FOLDER")]
    dir: Vec<Each<PathBuf>>,
    /// standard or codingame [default: codingame if a bot has that dialect, or else standard]
    #[arg(long, help_heading = None)]
    pub rules: Option<Rules>,
    /// How late a move may be [default: 100 with a move time, 0 on a clock]
    #[arg(long, value_name = "MS", help_heading = None)]
    margin: Option<Millis>,
    /// How long a handshake, or a move with no time limit, may take
    #[arg(long, value_name = "MS", default_value = "20000", help_heading = None)]
    timeout: Millis,
    /// Shows the dialogue and the engines' error output
    #[arg(long, short, help_heading = None)]
    verbose: bool,
    /// Adds the dialogue and the engines' error output to this file
    #[arg(long, value_name = "FILE", help_heading = None)]
    log: Option<PathBuf>,
    /// Takes an engine whose files have changed for the same engine
    #[arg(long, help_heading = None)]
    ignore_changes: bool,
}

impl EntrantFlags {
    pub fn entrants(&self, commands: &[CommandLine]) -> Result<Vec<Entrant>> {
        self.check_clocks()?;
        let named = [
            engines_named(&self.movetime),
            engines_named(&self.tc),
            engines_named(&self.nodes),
            engines_named(&self.depth),
            engines_named(&self.name),
            engines_named(&self.option),
            engines_named(&self.dialect),
            engines_named(&self.dir),
        ];
        if let Some(number) =
            named.concat().into_iter().find(|number| !(1..=commands.len()).contains(number))
        {
            bail!("there is no engine {number}: they are numbered 1 to {}", commands.len());
        }
        let transcript = Arc::new(Transcript::new(self.log.as_deref(), self.verbose)?);
        let has_codingame_bot =
            (1..=commands.len()).any(|number| self.dialect(number) == Dialect::CodinGame);
        let default_rules = if has_codingame_bot { Rules::CodinGame } else { Rules::Standard };
        let rules = self.rules.unwrap_or(default_rules);
        let mut entrants: Vec<Entrant> = (1..)
            .zip(commands)
            .map(|(number, command)| self.entrant(number, command, rules, &transcript))
            .collect::<Result<_>>()?;
        number_equal_names(&mut entrants);
        Ok(entrants)
    }

    /// Other runners read `1:30` as 90 seconds. It is engine 1's only if another has a limit of its own.
    fn check_clocks(&self) -> Result<()> {
        let named = [
            engines_named(&self.movetime),
            engines_named(&self.tc),
            engines_named(&self.nodes),
            engines_named(&self.depth),
        ];
        for Each { engine, value } in self.tc.iter().filter(|each| each.value.may_be_seconds) {
            if let Some(number) = *engine
                && named.iter().flatten().all(|&other| other == number)
            {
                let [own, increment] =
                    [value.control.base, value.control.increment].map(|time| time.as_secs_f64());
                let all = 60.0 * number as f64 + own;
                bail!(
                    "--tc {number}:{own:02} could be minutes and seconds, or the clock of engine {number} alone: \
                     write {all}+{increment} for every engine, or {number}:{own}s+{increment} for that one"
                );
            }
        }
        Ok(())
    }

    fn entrant(
        &self,
        number: usize,
        command: &CommandLine,
        rules: Rules,
        transcript: &Arc<Transcript>,
    ) -> Result<Entrant> {
        let name = chosen(&self.name, number).filter(|name| !name.trim().is_empty());
        let name = printable(&name.unwrap_or_else(|| command.name()));
        let (dialect, limits) = (self.dialect(number), self.limits_of(number));
        let own_options: Vec<Assignment> = given(&self.option, Some(number)).collect();
        if !dialect.has_handshake() {
            ensure!(own_options.is_empty(), "{name} cannot be given options: its dialect has none");
            ensure!(
                limits.nodes.is_none() && limits.depth.is_none(),
                "{name} cannot be given nodes or a depth: give it a time, as in --movetime {number}:100"
            );
        }
        let command = command.clone().in_folder(chosen(&self.dir, number));
        if let Some(folder) = command.folder() {
            ensure!(folder.is_dir(), "{name} cannot run in {}: no such folder", folder.display());
        }
        let options: Vec<Assignment> = given(&self.option, None).chain(own_options).collect();
        let mut settings = format!("{}\n{limits}\n", dialect as u8);
        settings.extend(options.iter().map(Assignment::hashed_line));
        let option_values = options.iter().filter_map(|option| option.value.as_deref());
        let default_margin = if limits.clock.is_some() { Duration::ZERO } else { MOVE_TIME_MARGIN };
        Ok(Entrant {
            fingerprint: Fingerprint::new(&command, &settings, option_values)?,
            watch: (!self.ignore_changes).then(|| Watch::new(&command)).transpose()?,
            given_name: name,
            dialect,
            options,
            margin: self.margin.map_or(default_margin, |margin| margin.0),
            patience: self.timeout.0,
            transcript: Arc::clone(transcript),
            ..Entrant::plain(command, limits, rules)
        })
    }

    fn dialect(&self, number: usize) -> Dialect {
        chosen(&self.dialect, number).unwrap_or(Dialect::Ugi)
    }

    /// The engine's own limits, or else the shared ones, or else the default.
    fn limits_of(&self, number: usize) -> Limits {
        let (shared, default) = match self.dialect(number) {
            // Such a bot is never told its time, so the others' limit cannot be meant for it.
            Dialect::CodinGame => (Limits::default(), CODINGAME_TURN),
            _ => (self.limits(None), DEFAULT_MOVE_TIME),
        };
        let given = [self.limits(Some(number)), shared].into_iter().find(|some| !some.is_empty());
        given.unwrap_or(Limits { move_time: Some(default), ..Limits::default() })
    }

    fn limits(&self, engine: Option<usize>) -> Limits {
        Limits {
            clock: given(&self.tc, engine).last().map(|given| given.control),
            move_time: given(&self.movetime, engine).last().map(|time| time.0),
            nodes: given(&self.nodes, engine).last(),
            depth: given(&self.depth, engine).last(),
        }
    }
}
