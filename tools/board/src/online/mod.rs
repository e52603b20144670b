//! Games between people. One thread owns the rooms and the database, so nothing here needs a lock.

mod host;
mod room;
mod store;

use std::path::Path;
use std::thread;

use anyhow::{Result, ensure};
use crossbeam_channel::{Sender, unbounded};
use serde::Deserialize;

use crate::connection::Outbox;
use room::Terms;

/// Requests that may wait for the lobby's thread.
const BACKLOG: usize = 10_000;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action {
    /// Opens a room for a friend, taking the seat `side`: 0 for X, 1 for O, or either.
    Invite {
        name: String,
        terms: Terms,
        side: Option<usize>,
    },
    /// Waits for someone who wants the same terms. The reply comes when they do.
    Queue {
        name: String,
        terms: Terms,
    },
    /// Follows a room. A seat's token makes it that player's.
    Watch {
        room: String,
        token: Option<String>,
    },
    /// Takes the free seat of the room being watched.
    Sit {
        name: String,
    },
    /// Leaves the room or the queue.
    Leave,
    /// `ply` is how many moves came before, so that a repeated message cannot move twice.
    Move {
        ply: usize,
        square: String,
    },
    Resign,
    /// Offers a draw, or accepts the opponent's offer.
    Draw,
    DeclineDraw,
    /// Offers a rematch, or accepts the opponent's offer.
    Rematch,
}

enum Mail {
    Request { from: Outbox, id: u64, action: Action },
    Departure { connection: u64 },
}

pub struct Lobby(Sender<Mail>);

pub fn start(database: &Path, most_rooms: usize) -> Result<Lobby> {
    let host = host::Host::new(store::Store::open(database)?, most_rooms);
    let (sender, mail) = unbounded();
    thread::Builder::new().name("lobby".to_owned()).spawn(move || host.run(&mail))?;
    Ok(Lobby(sender))
}

impl Lobby {
    pub fn ask(&self, from: Outbox, id: u64, action: Action) -> Result<()> {
        ensure!(
            self.0.len() < BACKLOG && self.0.send(Mail::Request { from, id, action }).is_ok(),
            "the server is too busy; try again shortly"
        );
        Ok(())
    }

    pub fn depart(&self, connection: u64) {
        drop(self.0.send(Mail::Departure { connection }));
    }
}
