//! Games between people. One thread owns the rooms and the database, so nothing here needs a lock.

mod host;
mod mail;
mod queue;
mod quota;
mod room;
mod store;
mod venue;

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use crossbeam_channel::{Sender, unbounded};

pub use self::mail::Action;
use self::mail::Mail;
pub use self::quota::Caps;
use crate::limits::Busy;
use crate::outbox::Outbox;

/// Requests that may wait for the lobby's thread.
const BACKLOG: usize = 10_000;

pub struct Lobby(Sender<Mail>);

/// A player who has been gone for `grace` may lose the game to a claim.
pub fn start(database: &Path, caps: Caps, grace: Duration) -> Result<Lobby> {
    let host = host::Host::new(store::Store::open(database)?, caps, grace)?;
    let (sender, mail) = unbounded();
    thread::Builder::new().name("lobby".to_owned()).spawn(move || host.run(&mail))?;
    Ok(Lobby(sender))
}

impl Lobby {
    pub fn ask(&self, from: Outbox, id: u64, action: Action) -> Result<()> {
        ensure!(
            self.0.len() < BACKLOG && self.0.send(Mail::Request { from, id, action }).is_ok(),
            Busy("the server is too busy; try again shortly".to_owned())
        );
        Ok(())
    }

    pub fn depart(&self, connection: u64, gone_for: Duration) {
        drop(self.0.send(Mail::Departure { connection, gone_for }));
    }
}
