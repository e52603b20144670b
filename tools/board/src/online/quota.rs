//! How many games may be opened: in all, and from one address.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use crate::limits::{HOURLY_GAMES_PER_GAME, RateLimit};
use crate::visitors::Visitor;

#[derive(Clone, Copy)]
pub struct Caps {
    /// Unfinished games.
    pub rooms: usize,
    /// Unfinished games that one address opened.
    pub per_address: usize,
    /// Games in the database.
    pub stored: usize,
}

pub struct Quota {
    caps: Caps,
    stored: usize,
    rates: HashMap<Visitor, RateLimit>,
}

impl Quota {
    pub fn new(caps: Caps, stored: usize) -> Quota {
        Quota { caps, stored, rates: HashMap::new() }
    }

    /// Whether `visitor` may open a game, given who opened those in progress.
    pub fn check(&mut self, visitor: Visitor, openers: &[Visitor]) -> Result<()> {
        let Caps { rooms, per_address, stored } = self.caps;
        ensure!(self.stored < stored, "the server is full: it has stored {stored} games");
        ensure!(openers.len() < rooms, "the server is full: it allows {rooms} games at once");
        ensure!(
            openers.iter().filter(|&&opener| opener == visitor).count() < per_address,
            "the server allows {per_address} unfinished games from one address"
        );
        ensure!(
            self.rates.get_mut(&visitor).is_none_or(RateLimit::has_one),
            "the server allows {} new games an hour from one address",
            self.hourly()
        );
        Ok(())
    }

    pub fn charge(&mut self, visitor: Visitor) {
        let hourly = self.hourly();
        self.stored += 1;
        self.rates.retain(|_, rate| !rate.is_rested());
        let fresh = || RateLimit::new(hourly, hourly / 3_600.0);
        self.rates.entry(visitor).or_insert_with(fresh).allows_one();
    }

    fn hourly(&self) -> f64 {
        self.caps.per_address as f64 * HOURLY_GAMES_PER_GAME
    }
}
