//! Who plays whom in each game. It depends only on the game's number, so any game can be replayed.

use ninefold::unstable::Record;

use crate::entrants::Entrant;

pub struct Schedule {
    pub entrants: Vec<Entrant>,
    pairings: Vec<[usize; 2]>,
    openings: Vec<Record>,
    no_opening: Record,
}

impl Schedule {
    /// In a gauntlet the first entrant meets each other one. Otherwise all meet all.
    pub fn new(entrants: Vec<Entrant>, gauntlet: bool, openings: Vec<Record>) -> Schedule {
        let count = entrants.len();
        let firsts = 0..if gauntlet { 1 } else { count };
        let pairings = firsts
            .flat_map(|first| (first + 1..count).map(move |second| [first, second]))
            .collect();
        Schedule { entrants, pairings, openings, no_opening: Record::default() }
    }

    /// The entrants that play X and O in the game numbered `game`, from 0, and its opening.
    ///
    /// Games come in pairs that share an opening and swap colours.
    pub fn game(&self, game: u64) -> ([usize; 2], &Record) {
        let (pair, pairings) = (game / 2, self.pairings.len() as u64);
        let mut players = self.pairings[(pair % pairings) as usize];
        players.rotate_left(game as usize % 2);
        if players.iter().all(|&player| self.entrants[player].dialect.takes_openings()) {
            (players, &self.openings[(pair / pairings % self.openings.len() as u64) as usize])
        } else {
            (players, &self.no_opening)
        }
    }

    /// How many games there are before the openings come round again.
    pub fn distinct_games(&self) -> u64 {
        2 * (self.pairings.len() * self.openings.len()) as u64
    }

    /// Tells this match's games from another's. It leaves out what a resumed run or a shard may
    /// change: the number of games, the concurrency and the time-outs.
    pub fn id(&self) -> String {
        let mut text = format!("{} pairings\n", self.pairings.len());
        for entrant in &self.entrants {
            let Entrant { name, command, dialect, limits, rules, .. } = entrant;
            text += &format!("{name}\n{command}\n{}\n{limits}\n{rules}\n", *dialect as u8);
            text.extend(entrant.options.iter().map(|option| {
                format!("{}={}\n", option.name, option.value.as_deref().unwrap_or_default())
            }));
        }
        text.extend(self.openings.iter().map(|opening| format!("{}\n", opening.end())));
        format!("{:08x}", crc32fast::hash(text.as_bytes()))
    }
}
