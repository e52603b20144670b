//! `make-suite`: finding positions in which a good player goes wrong, and solving every move.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use ninefold::{Limits, Position, Record, Rules, Searcher, Square, Value};
use ninefold_shared::{Progress, note, print};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Map, json};

use crate::openings::BuiltIn;
use crate::rate::Opponent;
use crate::records::position_key;

const PLIES: RangeInclusive<usize> = 28..=34;
/// The level of the ladder that must go wrong.
const LEVEL: u8 = 8;
const GAME_NODES: RangeInclusive<u64> = 1_500..=4_000;
/// The solver is asked only if a search of so many nodes finds the level's move this much worse.
const SCREENING_NODES: u64 = 10_000;
const LEAST_GAP: f64 = 0.02;

/// Prints positions for `suite`, from Ninefold's own games, in which the ladder's level 8 loses value.
#[derive(clap::Args)]
pub struct MakeSuite {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 300)]
    count: u32,
    /// The rule set
    #[arg(long, default_value = "standard")]
    rules: Rules,
    /// A position whose moves take the solver more nodes than this is left out
    #[arg(long, value_name = "N", default_value_t = 10_000_000, value_parser = clap::value_parser!(u64).range(100_000..))]
    solver_nodes: u64,
    /// The same seed and flags give the same positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl MakeSuite {
    pub fn run(self) -> Result<()> {
        let openings = BuiltIn::for_pairs(self.rules).openings()?;
        let (mut searcher, mut level) = (Searcher::new(64)?, Opponent::new(LEVEL)?);
        searcher.set_rules(self.rules);
        level.searcher.set_rules(self.rules);
        let (mut rng, mut seen) = (Pcg64::seed_from_u64(self.seed), HashSet::new());
        let progress = Progress::new("positions", 0, self.count.into());
        let (mut found, mut too_hard) = (0, 0);
        while found < self.count {
            let opening = openings.choose(&mut rng).context("there are no openings")?;
            let game = play_on(opening.clone(), &mut searcher, &mut rng)?;
            let mut positions = game.positions();
            positions.retain(|position| PLIES.contains(&position.ply()));
            positions.shuffle(&mut rng);
            level.seed = rng.random();
            let mut tries = positions.iter().filter_map(|it| Some((it, level.choose(it)?)));
            let suspect =
                tries.find(|&(position, square)| seems_wrong(position, square, &mut searcher));
            let Some((position, square)) = suspect.filter(|it| seen.insert(position_key(it.0)))
            else {
                continue;
            };
            let Some(values) = self.solve(position, &mut searcher) else {
                too_hard += 1;
                continue;
            };
            let best = values.iter().map(|&(_, value)| value).max();
            if values.iter().any(|&(other, value)| other == square && Some(value) < best) {
                print(self.json(&game, position, &values))?;
                found += 1;
                progress.advance(1, String::new());
            }
        }
        progress.clear();
        note(format_args!(
            "{too_hard} of the {} positions tried were too hard to solve",
            seen.len()
        ));
        Ok(())
    }

    fn solve(&self, position: &Position, searcher: &mut Searcher) -> Option<Vec<(Square, Value)>> {
        searcher.new_game();
        let solutions = searcher.solve_moves(position, &Limits::nodes(self.solver_nodes));
        solutions.into_iter().map(|(square, solution)| Some((square, solution.value?))).collect()
    }

    fn json(&self, game: &Record, position: &Position, values: &[(Square, Value)]) -> String {
        let moves = Vec::from_iter(game.squares().take(position.ply()).map(|it| it.to_string()));
        let values =
            values.iter().map(|(square, value)| (square.to_string(), value.to_string().into()));
        let (rules, values) = (self.rules.to_string(), Map::from_iter(values));
        json!({ "rules": rules, "moves": moves.join(" "), "values": values }).to_string()
    }
}

fn play_on(mut game: Record, searcher: &mut Searcher, rng: &mut Pcg64) -> Result<Record> {
    searcher.new_game();
    while game.moves().len() < *PLIES.end() {
        let limits = Limits::nodes(rng.random_range(GAME_NODES));
        let Some(square) = searcher.search(&game.end(), &limits).best_move() else { break };
        game.play(square)?;
    }
    Ok(game)
}

fn seems_wrong(position: &Position, square: Square, searcher: &mut Searcher) -> bool {
    let mut search = |moves: Vec<Square>| {
        let mut limits = Limits::nodes(SCREENING_NODES);
        limits.search_moves = moves;
        searcher.search(position, &limits).lines.swap_remove(0)
    };
    let best = search(Vec::new());
    best.moves[0] != square
        && best.wdl.expected_score() - search(vec![square]).wdl.expected_score() >= LEAST_GAP
}
