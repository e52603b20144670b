//! The handle on a job that has been asked for.

use super::command::Command;
use crate::search::Signals;

/// What the loop must know of a job, from when it is asked for until it is answered.
pub(super) struct Ticket {
    pub signals: Signals,
    infinite: bool,
    pub ends_on_ponder_hit: bool,
}

impl Ticket {
    pub fn for_command(command: &Command) -> Option<Ticket> {
        match command {
            Command::Go(go) => Some(Ticket {
                signals: if go.ponder { Signals::pondering() } else { Signals::default() },
                infinite: go.is_infinite(),
                ends_on_ponder_hit: go.ends_on_ponder_hit(),
            }),
            Command::Perft(_) | Command::Review(_) | Command::Bench(_) => Some(Ticket {
                signals: Signals::default(),
                infinite: false,
                ends_on_ponder_hit: false,
            }),
            _ => None,
        }
    }

    /// Whether the job will not be answered until the caller says so.
    pub fn is_open_ended(&self) -> bool {
        (self.infinite || self.signals.is_pondering()) && !self.signals.is_stopped()
    }
}
