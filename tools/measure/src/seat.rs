//! Single games from the real start, between engines that may play on unequal terms.

use anyhow::{Context, Result};
use ninefold::{Record, Rules, Square};
use ninefold_shared::Process;
use ninefold_shared::ugi::{Info, Score, position_command};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::lab::{ask, start};

/// Up to this ply an engine that varies picks among its three best moves, if they are within `VARIETY` cp.
pub const VARIED_PLIES: usize = 14;
const VARIETY: i32 = 8;

/// An engine, and how it plays.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub command: &'a str,
    /// The arguments of `go`.
    pub limit: &'a str,
    pub has_book: bool,
    pub varies: bool,
}

/// Plays on from `opening`, with X in the first of `seats`.
pub fn play(seats: [Seat<'_>; 2], rules: Rules, opening: &str, seed: u64) -> Result<Record> {
    let mut engines = [seats[0].start(rules, seed)?, seats[1].start(rules, seed)?];
    let mut game: Record = opening.parse()?;
    game.set_tag("Rules", rules.to_string());
    let mut rng = Pcg64::seed_from_u64(seed);
    while !game.end().is_over() {
        let mover = game.end().side_to_move() as usize;
        let choices = seats[mover].choices(&mut engines[mover], &game)?;
        game.play(*choices.choose(&mut rng).context("an engine gave no move")?)?;
    }
    game.result = game.end().outcome(rules);
    Ok(game)
}

impl Seat<'_> {
    fn start(&self, rules: Rules, seed: u64) -> Result<Process> {
        let mut engine = start(self.command)?;
        let options = format!(
            "setoption name Rules value {rules}\nsetoption name Seed value {}\n\
             setoption name OwnBook value {}\nisready",
            seed + 1,
            self.has_book
        );
        ask(&mut engine, &options, "readyok")?;
        Ok(engine)
    }

    fn choices(&self, engine: &mut Process, game: &Record) -> Result<Vec<Square>> {
        let lines = if self.varies && game.end().ply() < VARIED_PLIES { 3 } else { 1 };
        let (position, limit) = (position_command(game), self.limit);
        let commands = format!("setoption name MultiPV value {lines}\n{position}\ngo {limit}");
        let replies = ask(engine, &commands, "bestmove")?;
        let infos = Vec::from_iter(replies.iter().filter_map(|line| Info::parse(line)));
        let last =
            &infos[infos.iter().rposition(|info| info.rank == 1).context("there is no score")?..];
        let is_good = |info: &&Info| match (last[0].score, info.score) {
            (Score::Centipawns(best), Score::Centipawns(own)) => best - own <= VARIETY,
            _ => info.rank == 1,
        };
        Ok(last.iter().filter(is_good).filter_map(|info| info.pv.first().copied()).collect())
    }
}
