//! Running one engine, and asking it for moves in its dialect.

mod codingame;
mod riddles;
mod ugi;

use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::Result;
use ninefold::unstable::Record;
use ninefold::{Player, Position, Square};
use ninefold_shared::ugi::{Identity, Info};
use ninefold_shared::{Fault, Process};

use crate::entrants::Entrant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub enum Dialect {
    Ugi,
    Uci,
    CodinGame,
    Riddles,
    TheAiGames,
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Dialect, Self::Err> {
        clap::ValueEnum::from_str(text, true)
            .map_err(|_| "expected ugi, uci, codingame, riddles or theaigames")
    }
}

impl Dialect {
    /// The others have no options, and need a new process for each game.
    pub fn has_handshake(self) -> bool {
        matches!(self, Dialect::Ugi | Dialect::Uci)
    }

    /// CodinGame's bots are told only the opponent's last move.
    pub fn takes_openings(self) -> bool {
        self != Dialect::CodinGame
    }

    /// Whether the increment stops at the starting time, as in a time bank.
    pub fn caps_clock(self) -> bool {
        matches!(self, Dialect::Riddles | Dialect::TheAiGames)
    }
}

/// What a player is shown when it is their turn.
pub struct Turn<'a> {
    pub record: &'a Record,
    pub position: &'a Position,
    /// The time left and the increment of X and of O, for those that have a clock.
    pub clocks: [Option<(Duration, Duration)>; 2],
    /// How long the move may take, margin apart.
    pub allowed: Duration,
}

pub struct Answer {
    /// The move, or the text that should have been one.
    pub square: Result<Square, String>,
    pub info: Option<Info>,
    pub time: Duration,
}

/// An entrant and, between a start and a fault, its process.
pub struct Seat {
    pub entrant: Entrant,
    process: Option<Process>,
    identity: Identity,
    has_moved: bool,
}

impl Seat {
    pub fn new(entrant: Entrant) -> Seat {
        Seat { entrant, process: None, identity: Identity::default(), has_moved: false }
    }

    /// Readies the engine for a game. The outer error is the user's, and the inner the engine's.
    pub fn begin_game(&mut self, side: Player) -> Result<Result<(), Fault>> {
        self.has_moved = false;
        let entrant = &self.entrant;
        let running = self.process.take().filter(|_| entrant.dialect.has_handshake());
        let is_new = running.is_none();
        let mut process = match running {
            Some(process) => process,
            None => {
                Process::start(&entrant.command, entrant.verbose.then(|| entrant.name.clone()))?
            }
        };
        let ready = match entrant.dialect {
            Dialect::Ugi | Dialect::Uci => {
                ugi::begin_game(&mut process, entrant, &mut self.identity, is_new)?
            }
            Dialect::Riddles | Dialect::TheAiGames => {
                process.send(&riddles::settings(entrant, side))
            }
            Dialect::CodinGame => Ok(()),
        };
        self.process = ready.is_ok().then_some(process);
        match ready {
            // It may have died after its last game, which is no reason to lose this one.
            Err(_) if !is_new => self.begin_game(side),
            _ => Ok(ready),
        }
    }

    /// The time that the first move of a game gets on top of its limit.
    pub fn launch_allowance(&self) -> Duration {
        let is_launching = !self.has_moved && !self.entrant.dialect.has_handshake();
        if is_launching { Duration::from_millis(900) } else { Duration::ZERO }
    }

    pub fn ask(&mut self, turn: &Turn<'_>) -> Result<Answer, Fault> {
        let dialect = self.entrant.dialect;
        let prompt = match dialect {
            Dialect::Ugi | Dialect::Uci => ugi::prompt(&self.entrant, turn),
            Dialect::CodinGame => codingame::prompt(turn),
            Dialect::Riddles | Dialect::TheAiGames => riddles::prompt(dialect, turn),
        };
        let allowed = turn.allowed + self.entrant.margin + self.launch_allowance();
        self.has_moved = true;
        let process = self.process.as_mut().ok_or(Fault::Crash)?;
        let start = Instant::now();
        process.send(&prompt)?;
        let mut info = None;
        loop {
            let (line, at) = process.receive(start + allowed)?;
            let square = match dialect {
                Dialect::CodinGame => codingame::parse_answer(&line),
                Dialect::Riddles | Dialect::TheAiGames => riddles::parse_answer(&line),
                Dialect::Ugi | Dialect::Uci => match ugi::parse_answer(&line) {
                    Some(square) => square,
                    None => {
                        info = Info::parse(&line).filter(|info| info.rank == 1).or(info);
                        continue;
                    }
                },
            };
            return Ok(Answer {
                square: square.ok_or(line),
                info,
                time: at.saturating_duration_since(start),
            });
        }
    }

    /// Kills the engine. The next game starts it afresh.
    pub fn dismiss(&mut self) {
        self.process = None;
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }
}

fn square_at(row: &str, column: &str) -> Option<Square> {
    Square::from_row_column(row.parse().ok()?, column.parse().ok()?)
}
