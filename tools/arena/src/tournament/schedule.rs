//! Who plays whom in each game. It depends only on the game's number, so any game can be replayed.

use std::collections::HashSet;

use ninefold::Record;

use crate::records::position_key;

/// One game of a tournament. Unlike the game's number, it stays when an engine is added.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    /// The entrants that play X and O.
    pub players: [usize; 2],
    /// Which of their pairs it belongs to, from 0.
    pub pair: u64,
}

impl Slot {
    /// The players, whatever their colours.
    pub fn pairing(self) -> [usize; 2] {
        let [x, o] = self.players;
        [x.min(o), x.max(o)]
    }
}

/// The pairings, which take turns to play a pair of games.
pub struct Pairings(Vec<[usize; 2]>);

impl Pairings {
    /// In a gauntlet the first entrant meets each other one. Otherwise all meet all.
    pub fn new(entrants: usize, gauntlet: bool) -> Pairings {
        let firsts = 0..if gauntlet { 1 } else { entrants };
        let opponents = |first| (first + 1..entrants).map(move |second| [first, second]);
        Pairings(firsts.flat_map(opponents).collect())
    }

    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    /// The game numbered `game`, from 0. The two games of a pair swap colours.
    pub fn slot(&self, game: u64) -> Slot {
        let mut players = self.0[(game / 2 % self.count()) as usize];
        players.rotate_left(game as usize % 2);
        Slot { players, pair: game / 2 / self.count() }
    }
}

pub struct Schedule {
    pub pairings: Pairings,
    pub gauntlet: bool,
    openings: Vec<Record>,
    /// How many pairs a pairing needs to meet every distinct opening.
    pub lap: u64,
}

impl Schedule {
    pub fn new(entrants: usize, gauntlet: bool, openings: Vec<Record>) -> Schedule {
        let mut seen = HashSet::new();
        let firsts = (1..).zip(&openings).filter(|(_, it)| seen.insert(position_key(&it.end())));
        let lap = firsts.last().map_or(0, |(number, _)| number);
        Schedule { pairings: Pairings::new(entrants, gauntlet), gauntlet, openings, lap }
    }

    pub fn opening(&self, slot: Slot) -> &Record {
        &self.openings[(slot.pair % self.openings.len() as u64) as usize]
    }

    /// The form of the openings that goes into the hashes in match records.
    pub fn hashed_openings(&self) -> String {
        self.openings.iter().map(|opening| format!("{}\n", opening.end())).collect()
    }
}
