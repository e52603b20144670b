//! Running one engine, and asking it for moves in its dialect.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use ninefold::Player;
use ninefold_shared::ugi::{Identity, Info};
use ninefold_shared::{Fault, Process};

use super::dialect::Dialect;
use super::entrant::Entrant;
use super::turn::{Answer, Turn};
use super::{codingame, riddles, ugi};

/// An engine that has worked before gets this many tries at a handshake.
const MOST_TRIES: u32 = 3;

/// An engine that failed before it had played. That is no game, and counts in no figure.
#[derive(Debug, thiserror::Error)]
#[error("{name} did not start: it {cause}")]
pub struct NoStart {
    pub side: Player,
    name: String,
    cause: String,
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

    /// Readies the engine for a game, and starts it if need be.
    pub fn begin_game(&mut self, side: Player) -> Result<()> {
        self.has_moved = false;
        let mut tries = 0;
        while let Err(fault) = self.try_to_begin(side)? {
            tries += 1;
            if tries == MOST_TRIES || !self.entrant.has_started() {
                return Err(self.no_start(side, &fault).into());
            }
            self.process = None;
        }
        Ok(())
    }

    /// The outer error is the user's, and the inner the engine's.
    fn try_to_begin(&mut self, side: Player) -> Result<Result<(), Fault>> {
        let entrant = &self.entrant;
        let running = self.process.take().filter(|_| entrant.dialect.has_handshake());
        let is_new = running.is_none();
        let process = self.process.insert(running.map_or_else(|| launch(entrant), Ok)?);
        Ok(match entrant.dialect {
            Dialect::Ugi | Dialect::Uci => {
                let ready = ugi::begin_game(process, entrant, &mut self.identity, is_new)?;
                ready.inspect(|()| entrant.conduct.has_started.store(true, Relaxed))
            }
            Dialect::Riddles | Dialect::TheAiGames => {
                process.send(&riddles::settings(entrant, side))
            }
            Dialect::CodinGame => Ok(()),
        })
    }

    /// The time that the first move of a game gets on top of its limit.
    pub fn launch_allowance(&self) -> Duration {
        let is_launching = !self.has_moved && !self.entrant.dialect.has_handshake();
        if is_launching { Duration::from_millis(900) } else { Duration::ZERO }
    }

    pub fn ask(&mut self, turn: &Turn<'_>) -> Result<Answer, Fault> {
        let allowed = turn.allowed + self.entrant.margin + self.launch_allowance();
        self.has_moved = true;
        let (entrant, dialect) = (&self.entrant, self.entrant.dialect);
        let process = self.process.as_mut().ok_or(Fault::Crash)?;
        let prompt = match dialect {
            Dialect::Ugi | Dialect::Uci => {
                ugi::set_position(process, entrant, turn)?;
                ugi::go_command(entrant, turn)
            }
            Dialect::CodinGame => codingame::prompt(turn),
            Dialect::Riddles | Dialect::TheAiGames => riddles::prompt(dialect, turn),
        };
        let start = Instant::now();
        process.send(&prompt)?;
        // A first answer is awaited past its time, to tell a slow bot from one that never starts.
        let grace = if entrant.has_started() { Duration::ZERO } else { entrant.patience };
        let mut info = None;
        loop {
            let (line, at) = process.receive(start + allowed + grace)?;
            entrant.conduct.has_started.store(true, Relaxed);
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
            let time = at.saturating_duration_since(start);
            let answer = Answer { square: square.ok_or(line), info, time };
            return if time <= allowed { Ok(answer) } else { Err(Fault::Stall) };
        }
    }

    /// Kills an engine that has failed, and returns what is known of the cause.
    pub fn post_mortem(&mut self, fault: &Fault) -> String {
        self.process.take().map(|process| process.post_mortem(fault)).unwrap_or_default()
    }

    /// Kills an engine that has failed before playing.
    pub fn no_start(&mut self, side: Player, fault: &Fault) -> NoStart {
        let mut cause = format!("{fault}{}", self.post_mortem(fault));
        if *fault == Fault::Stall || self.entrant.dialect == Dialect::Ugi {
            let dialect = format!("{:?}", self.entrant.dialect).to_lowercase();
            cause +=
                &format!("\nIt was spoken to in the {dialect} dialect; --dialect sets another");
        }
        NoStart { side, name: self.entrant.name.clone(), cause }
    }

    /// Ends the engine. The next game starts it afresh.
    pub fn dismiss(&mut self) {
        if let Some(process) = self.process.take().filter(|_| self.entrant.dialect.has_handshake())
        {
            process.quit("quit");
        }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.dismiss();
    }
}

fn launch(entrant: &Entrant) -> Result<Process> {
    if let Some(watch) = &entrant.watch {
        watch.check()?;
    }
    Process::start(&entrant.command, Some(entrant.transcript.trace(&entrant.name)))
}
