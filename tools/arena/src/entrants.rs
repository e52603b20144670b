//! The engines in a match, and the flags that describe them.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use ninefold::Rules;
use ninefold_shared::CommandLine;

use crate::limits::{Limits, Millis, TimeControl};
use crate::players::Dialect;

/// A move may overrun `--movetime` by this much. A clock is exact.
const MOVE_TIME_MARGIN: Duration = Duration::from_millis(100);
const CODINGAME_TURN: Duration = Duration::from_millis(100);
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);

/// An engine, and all the terms on which it plays.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub command: CommandLine,
    pub dialect: Dialect,
    pub options: Vec<Assignment>,
    pub limits: Limits,
    pub rules: Rules,
    /// How late a timed move may be.
    pub margin: Duration,
    /// How long any answer that no clock covers may take.
    pub patience: Duration,
    pub verbose: bool,
}

/// `NAME=VALUE`, or a bare `NAME` for a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub name: String,
    pub value: Option<String>,
    /// Whether it is sent before every game, as in tuning, and not just after the handshake.
    pub each_game: bool,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Assignment, Self::Err> {
        if text.contains(char::is_control) {
            return Err("an option cannot hold a line break or other control character");
        }
        let (name, value) =
            text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        Ok(Assignment {
            name: name.trim().to_owned(),
            value: value.map(str::to_owned),
            each_game: false,
        })
    }
}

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

fn engines_named<T>(values: &[Each<T>]) -> Vec<usize> {
    values.iter().filter_map(|each| each.engine).collect()
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engines (N: before a value gives it to the Nth engine alone)")]
pub struct EntrantFlags {
    /// Time for each move [default: 100, if there is no other limit]
    #[arg(long, value_name = "[N:]MS")]
    movetime: Vec<Each<Millis>>,
    /// A clock for the game, in seconds, such as 10+0.1
    #[arg(long, value_name = "[N:]BASE+INC")]
    tc: Vec<Each<TimeControl>>,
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
    /// The rule set: standard or codingame
    #[arg(long, default_value = "standard", help_heading = None)]
    pub rules: Rules,
    /// How late a move may be [default: 100 with a move time, 0 on a clock]
    #[arg(long, value_name = "MS", help_heading = None)]
    margin: Option<Millis>,
    /// How long a handshake, or a move with no time limit, may take
    #[arg(long, value_name = "MS", default_value = "20000", help_heading = None)]
    timeout: Millis,
    /// Shows the dialogue and the engines' error output
    #[arg(long, short, help_heading = None)]
    verbose: bool,
}

impl EntrantFlags {
    pub fn entrants(&self, commands: &[CommandLine]) -> Result<Vec<Entrant>> {
        let named = [
            engines_named(&self.movetime),
            engines_named(&self.tc),
            engines_named(&self.nodes),
            engines_named(&self.depth),
            engines_named(&self.name),
            engines_named(&self.option),
            engines_named(&self.dialect),
        ];
        if let Some(number) =
            named.concat().into_iter().find(|number| !(1..=commands.len()).contains(number))
        {
            bail!("there is no engine {number}: they are numbered 1 to {}", commands.len());
        }
        let mut entrants: Vec<Entrant> = (1..)
            .zip(commands)
            .map(|(number, command)| self.entrant(number, command))
            .collect::<Result<_>>()?;
        let names: Vec<String> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        for (number, entrant) in (1..).zip(&mut entrants) {
            if names.iter().filter(|&name| *name == entrant.name).count() > 1 {
                entrant.name += &format!("#{number}");
            }
        }
        Ok(entrants)
    }

    fn entrant(&self, number: usize, command: &CommandLine) -> Result<Entrant> {
        let own = Some(number);
        let name = given(&self.name, None)
            .chain(given(&self.name, own))
            .last()
            .unwrap_or_else(|| command.name());
        let dialect = given(&self.dialect, None)
            .chain(given(&self.dialect, own))
            .last()
            .unwrap_or(Dialect::Ugi);
        let own_options: Vec<Assignment> = given(&self.option, own).collect();
        let fallbacks = match dialect {
            // Such a bot is never told its time, so the others' limit cannot be meant for it.
            Dialect::CodinGame => {
                [Limits::default(), Limits { move_time: Some(CODINGAME_TURN), ..Limits::default() }]
            }
            _ => [
                self.limits(None),
                Limits { move_time: Some(DEFAULT_MOVE_TIME), ..Limits::default() },
            ],
        };
        let limits = [self.limits(own)]
            .into_iter()
            .chain(fallbacks)
            .find(|limits| !limits.is_empty())
            .unwrap_or_default();
        if !dialect.has_handshake() {
            ensure!(own_options.is_empty(), "{name} cannot be given options: its dialect has none");
            ensure!(
                limits.nodes.is_none() && limits.depth.is_none(),
                "{name} cannot be given nodes or a depth: give it a time, as in --movetime {number}:100"
            );
        }
        let default_margin = if limits.clock.is_some() { Duration::ZERO } else { MOVE_TIME_MARGIN };
        Ok(Entrant {
            name: name.replace(char::is_control, " "),
            command: command.clone(),
            dialect,
            options: given(&self.option, None).chain(own_options).collect(),
            limits,
            rules: self.rules,
            margin: self.margin.map_or(default_margin, |margin| margin.0),
            patience: self.timeout.0,
            verbose: self.verbose,
        })
    }

    fn limits(&self, engine: Option<usize>) -> Limits {
        Limits {
            clock: given(&self.tc, engine).last(),
            move_time: given(&self.movetime, engine).last().map(|time| time.0),
            nodes: given(&self.nodes, engine).last(),
            depth: given(&self.depth, engine).last(),
        }
    }
}
