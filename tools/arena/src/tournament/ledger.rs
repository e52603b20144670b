//! Which games of a match have been played, and which are still worth playing.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use ninefold::Record;
use ninefold::unstable::printable;

use super::resume::Field;
use super::schedule::{Schedule, Slot};
use crate::records::Played;
use crate::stats::{Setup, Sprt, Standings, Summary};

/// After this many repeats in a row with no opening left to try, a pairing has nothing new to play.
const MOST_REPEATS: u32 = 20;
const NOTHING_NEW: &str = "the engines only repeat their games, so nothing new can be played. Give them more distinct openings, or some randomness";

pub struct Ledger {
    pub field: Field,
    pub standings: Standings,
    pub schedule: Arc<Schedule>,
    played: HashSet<Slot>,
    repeats_in_a_row: HashMap<[usize; 2], u32>,
    has_skipped: bool,
}

impl Ledger {
    pub fn new(field: Field, schedule: Schedule, sprt: Option<Sprt>) -> Ledger {
        Ledger {
            field,
            standings: Standings::new(sprt),
            schedule: Arc::new(schedule),
            played: HashSet::new(),
            repeats_in_a_row: HashMap::new(),
            has_skipped: false,
        }
    }

    /// Counts a game from the PGN file, if it is one of this match.
    pub fn resume(&mut self, record: &Record) -> Result<()> {
        self.field.recognise(record)?.map_or(Ok(()), |slot| self.enter(slot, record))
    }

    pub fn enter(&mut self, slot: Slot, record: &Record) -> Result<()> {
        let is_new = self.standings.add(slot.players, &Played::read(record)?);
        self.played.insert(slot);
        let has_openings_left = slot.pair < self.schedule.lap
            && slot.players.iter().all(|&player| self.field.entrants[player].takes_openings());
        let repeats = self.repeats_in_a_row.entry(slot.pairing()).or_default();
        *repeats = if is_new || has_openings_left { 0 } else { *repeats + 1 };
        Ok(())
    }

    pub fn has_played(&self, game: u64) -> bool {
        self.played.contains(&self.schedule.pairings.slot(game))
    }

    /// The first of `games` that is still to be played.
    pub fn next_game(&mut self, games: &mut impl Iterator<Item = u64>) -> Option<u64> {
        let spent = self.repeats_in_a_row.iter().filter(|&(_, &repeats)| repeats >= MOST_REPEATS);
        let spent: Vec<[usize; 2]> = spent.map(|(&pairing, _)| pairing).collect();
        while self.standings.verdict.is_none() {
            let game = games.find(|&game| !self.has_played(game))?;
            if !spent.contains(&self.schedule.pairings.slot(game).pairing()) {
                return Some(game);
            }
            self.has_skipped = true;
            if spent.len() as u64 >= self.schedule.pairings.count() {
                break;
            }
        }
        None
    }

    pub fn summary(&self) -> Summary {
        let names: Vec<String> = self.field.entrants.iter().map(|it| it.name.clone()).collect();
        let stopped = self.has_skipped.then_some(NOTHING_NEW);
        let mut summary = Summary { stopped, ..Summary::new(&self.standings, &names) };
        for row in &mut summary.engines {
            let entrant = self.field.entrants.iter().find(|entrant| entrant.name == row.name);
            row.setup = entrant.map(|entrant| Setup {
                command: printable(&entrant.command.to_string()),
                limit: entrant.limits.to_string(),
            });
        }
        summary
    }
}
