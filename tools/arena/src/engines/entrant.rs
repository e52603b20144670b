//! An engine, and all the terms on which it plays.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ninefold::Rules;
use ninefold_shared::CommandLine;

use super::dialect::Dialect;
use super::fingerprint::{Fingerprint, Watch};
use super::limits::Limits;
use super::transcript::Transcript;

#[derive(Clone)]
pub struct Entrant {
    /// The name in records, which no other entrant has.
    pub name: String,
    /// The name before it was made unique.
    pub given_name: String,
    pub command: CommandLine,
    pub dialect: Dialect,
    pub options: Vec<Assignment>,
    pub limits: Limits,
    pub rules: Rules,
    /// How late a timed move may be.
    pub margin: Duration,
    /// How long any answer that no clock covers may take.
    pub patience: Duration,
    pub fingerprint: Fingerprint,
    /// `None` if the user allows its files to change.
    pub watch: Option<Watch>,
    pub transcript: Arc<Transcript>,
    pub conduct: Arc<Conduct>,
}

/// What the games so far have shown of an engine. All its copies share it.
#[derive(Default)]
pub struct Conduct {
    pub has_started: AtomicBool,
    /// It is a CodinGame bot that has played a move other than the one that it was offered.
    pub ignores_list: AtomicBool,
}

impl Entrant {
    /// A UGI engine that needs nothing but its limits.
    pub fn plain(command: CommandLine, limits: Limits, rules: Rules) -> Entrant {
        Entrant {
            name: command.name(),
            given_name: command.name(),
            command,
            dialect: Dialect::Ugi,
            options: Vec::new(),
            limits,
            rules,
            margin: Duration::ZERO,
            patience: Duration::from_secs(60),
            fingerprint: Fingerprint::default(),
            watch: None,
            transcript: Arc::default(),
            conduct: Arc::default(),
        }
    }

    pub fn takes_openings(&self) -> bool {
        !self.conduct.ignores_list.load(Relaxed)
    }

    pub fn has_started(&self) -> bool {
        self.conduct.has_started.load(Relaxed)
    }
}

/// Names each entrant, with its number after a name that several were given.
pub fn number_equal_names(entrants: &mut [Entrant]) {
    let given: Vec<String> = entrants.iter().map(|entrant| entrant.given_name.clone()).collect();
    for (number, (entrant, name)) in (1..).zip(entrants.iter_mut().zip(&given)) {
        let is_shared = given.iter().filter(|&other| other == name).count() > 1;
        entrant.name = if is_shared { format!("{name}#{number}") } else { name.clone() };
    }
}

/// `NAME=VALUE`, or a bare `NAME` for a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub name: String,
    pub value: Option<String>,
    /// The arena's own settings, as in tuning, go before every game, and need not be listed.
    pub each_game: bool,
}

impl Assignment {
    pub fn for_one_game(name: &str, value: impl ToString) -> Assignment {
        Assignment { name: name.to_owned(), value: Some(value.to_string()), each_game: true }
    }

    /// The form that goes into the hashes in match records.
    pub fn hashed_line(&self) -> String {
        format!("{}={}\n", self.name, self.value.as_deref().unwrap_or_default())
    }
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
