//! Counting each independent game once, and matching games up into pairs.

use std::collections::{BTreeMap, BTreeSet};

use super::elo::Pairs;
use super::sprt::{Sprt, Verdict};
use crate::records::{Played, hash};

/// One engine's results against one other, or against all.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins, without repeats.
    pub games: [u64; 3],
    pub pairs: Pairs,
    /// Games forfeited, by their termination. This and the rest include repeats.
    pub forfeits: BTreeMap<&'static str, u64>,
    pub timed_moves: u64,
    pub seconds: f64,
    pub late_moves: u64,
}

/// Engines are known by number, and the test is of engine 0 against engine 1.
///
/// The sets hold hashes, and are trees since those never double in size at once.
#[derive(Default)]
pub struct Standings {
    /// Keyed by the engine, and its opponent or `None` for all of them.
    pub tallies: BTreeMap<(usize, Option<usize>), Tally>,
    pub games: u64,
    pub repeats: u64,
    pub sprt: Option<Sprt>,
    /// The test's first verdict. Games that were under way cannot take it back.
    pub verdict: Option<Verdict>,
    endings: BTreeSet<u64>,
    /// Games that lack their twin: the opening and players, the order of arrival, and X's half points.
    unpaired: BTreeSet<(u64, u32, u8)>,
}

impl Standings {
    pub fn new(sprt: Option<Sprt>) -> Standings {
        Standings { sprt, ..Standings::default() }
    }

    /// Counts a game between the engines `[x, o]`. Returns whether it is new, and no repeat.
    pub fn add(&mut self, [x, o]: [usize; 2], game: &Played) -> bool {
        let is_new = game.ending.is_none_or(|ending| self.endings.insert(hash((ending, x, o))));
        self.games += 1;
        self.repeats += u64::from(!is_new);
        let pair = is_new.then(|| self.pair_up([x, o], game)).flatten();
        for (side, engine, opponent, pair) in [(0, x, o, pair), (1, o, x, pair.map(|x| 4 - x))] {
            for against in [Some(opponent), None] {
                let tally = self.tallies.entry((engine, against)).or_default();
                tally.add_conduct(game, side);
                tally.games[usize::from(game.half_points[side])] += u64::from(is_new);
                if let Some(half_points) = pair {
                    tally.pairs.0[usize::from(half_points)] += 1;
                }
            }
        }
        if pair.is_some() && self.verdict.is_none() {
            self.verdict = self.sprt.and_then(|test| test.verdict(self.pairs(0, 1)));
        }
        is_new
    }

    pub fn pairs(&self, engine: usize, opponent: usize) -> Pairs {
        self.tallies.get(&(engine, Some(opponent))).map(|tally| tally.pairs).unwrap_or_default()
    }

    pub fn unpaired_games(&self) -> u64 {
        self.unpaired.len() as u64
    }

    /// The first engine's standing, short enough for a progress bar.
    pub fn brief(&self) -> String {
        let Some(Tally { games: [losses, draws, wins], pairs, .. }) = self.tallies.get(&(0, None))
        else {
            return String::new();
        };
        let mut brief = format!("+{wins} ={draws} -{losses}");
        brief.extend(pairs.elo().map(|elo| format!(", Elo {elo:+.1}")));
        brief.extend(
            self.sprt.map(|test| format!(", LLR {:.2}", test.log_likelihood_ratio(*pairs))),
        );
        brief
    }

    /// The half points of this game's X over both games, if this one completes a pair.
    ///
    /// The twin that has waited longest is taken, so that results have no say in the choice.
    fn pair_up(&mut self, [x, o]: [usize; 2], game: &Played) -> Option<u8> {
        let wanted = hash((game.opening, o, x));
        let next = self.unpaired.range((wanted, 0, 0)..).next().copied();
        let Some(twin @ (_, _, opponents_half_points)) = next.filter(|next| next.0 == wanted)
        else {
            self.unpaired.insert((
                hash((game.opening, x, o)),
                self.games as u32,
                game.half_points[0],
            ));
            return None;
        };
        self.unpaired.remove(&twin);
        Some(game.half_points[0] + 2 - opponents_half_points)
    }
}

impl Tally {
    fn add_conduct(&mut self, game: &Played, side: usize) {
        if let Some(termination) = game.forfeit.filter(|_| game.half_points[side] == 0) {
            *self.forfeits.entry(termination).or_default() += 1;
        }
        self.timed_moves += game.timed_moves[side];
        self.seconds += game.seconds[side];
        self.late_moves += game.late_moves[side];
    }
}
