//! Counting games, and matching them up into pairs.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use ninefold::unstable::{Record, quote};
use ninefold::{Outcome, Player};

use super::sprt::Verdict;
use super::{Pairs, Sprt};
use crate::referee::{self, FORMAT_TAG, FORMAT_VERSION, NORMAL};

/// With `Round`, it names one game of one match, wherever it was played.
pub const MATCH_TAG: &str = "MatchId";

/// One engine's results against one other, or against all.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: Pairs,
    /// Games forfeited, by their termination.
    pub forfeits: BTreeMap<String, u64>,
    pub timed_moves: u64,
    pub seconds: f64,
}

#[derive(Default)]
pub struct Standings {
    pub names: Vec<String>,
    /// Keyed by the engine, and its opponent or `None` for all of them.
    pub tallies: BTreeMap<(usize, Option<usize>), Tally>,
    pub sprt: Option<Sprt>,
    /// The test's first verdict. Games that were under way cannot take it back.
    pub verdict: Option<Verdict>,
    seen: HashSet<(String, u64)>,
    /// X's half points in games that still lack their twin, by what twins share and by X and O.
    unpaired: HashMap<(String, [usize; 2]), Vec<usize>>,
}

impl Standings {
    /// The first two of `names` are the two sides of the test.
    pub fn new(names: Vec<String>, sprt: Option<Sprt>) -> Standings {
        Standings { names, sprt, ..Standings::default() }
    }

    /// The match and the number, from 1, of a game that the arena recorded.
    pub fn identify(record: &Record) -> Option<(String, u64)> {
        Some((record.tag(MATCH_TAG)?.to_owned(), record.tag("Round")?.parse().ok()?))
    }

    pub fn has(&self, match_id: &str, round: u64) -> bool {
        self.seen.contains(&(match_id.to_owned(), round))
    }

    /// Counts a game, unless it has been counted already.
    pub fn add(&mut self, record: &Record) -> Result<()> {
        if let Some(version) = record.tag(FORMAT_TAG) {
            ensure!(
                version == FORMAT_VERSION,
                "the game has format {}, and this release reads {FORMAT_VERSION}",
                quote(version)
            );
        }
        let names = record
            .tag("White")
            .zip(record.tag("Black"))
            .context("the game has no White and Black tags")?;
        ensure!(names.0 != names.1, "both players are called {}", quote(names.0));
        let points = match record.result.context("the game has no result")? {
            Outcome::Win(Player::X) => [2, 0],
            Outcome::Win(Player::O) => [0, 2],
            Outcome::Draw => [1, 1],
        };
        let id = Standings::identify(record);
        if id.as_ref().is_some_and(|id| !self.seen.insert(id.clone())) {
            return Ok(());
        }
        let [x, o] = [names.0, names.1].map(|name| self.index_of(name));
        let shared = id
            .map_or(record.start.to_string(), |(id, round)| format!("{id} {}", round.div_ceil(2)));
        let pair = self.pair_up(shared, [x, o], points[0]);
        for (side, engine, opponent, pair) in
            [(Player::X, x, o, pair), (Player::O, o, x, pair.map(|points| 4 - points))]
        {
            for against in [Some(opponent), None] {
                self.tallies.entry((engine, against)).or_default().add(
                    record,
                    side,
                    points[side.index()],
                    pair,
                );
            }
        }
        if pair.is_some() && self.verdict.is_none() {
            self.verdict = self.sprt.and_then(|test| test.verdict(self.tested_pairs()));
        }
        Ok(())
    }

    /// The first engine's pairs against the second.
    pub fn tested_pairs(&self) -> Pairs {
        self.tallies.get(&(0, Some(1))).map(|tally| tally.pairs).unwrap_or_default()
    }

    fn index_of(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    /// The half points of this game's X over both games, if this one completes a pair.
    fn pair_up(&mut self, shared: String, [x, o]: [usize; 2], points: usize) -> Option<usize> {
        let twin_key = (shared, [o, x]);
        let twin = self.unpaired.get_mut(&twin_key).and_then(Vec::pop);
        if twin.is_none() {
            self.unpaired.entry((twin_key.0, [x, o])).or_default().push(points);
        }
        twin.map(|opponent_points| points + 2 - opponent_points)
    }
}

impl Tally {
    fn add(&mut self, record: &Record, side: Player, half_points: usize, pair: Option<usize>) {
        self.games[half_points] += 1;
        if let Some(pair) = pair {
            self.pairs.0[pair] += 1;
        }
        if let Some(termination) =
            record.tag("Termination").filter(|&kind| half_points == 0 && kind != NORMAL)
        {
            *self.forfeits.entry(termination.to_owned()).or_default() += 1;
        }
        let own_moves =
            record.moves.iter().skip(usize::from(record.start.side_to_move() != side)).step_by(2);
        for time in own_moves.filter_map(referee::time_taken) {
            self.timed_moves += 1;
            self.seconds += time.as_secs_f64();
        }
    }
}
