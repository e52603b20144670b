//! Puzzles: positions from self-play in which the solver proves one move better than all others.

use anyhow::{Context, Result};
use ninefold::{Limits, Position, Rules, Searcher, Square, Value};
use serde_json::{Map, json};

const FULL_STRENGTH: u8 = 10;
/// The levels that play the games. They err often enough to leave something to find.
const PLAYERS: [u8; 4] = [5, 6, 7, 8];
/// Before this ply few positions can be solved within `PROOF_NODES`.
const FIRST_PLY: usize = 36;
const PROOF_NODES: u64 = 60_000;
/// With fewer moves, a guess is too good.
const FEWEST_MOVES: usize = 4;
/// A level has found the answer if it plays it with this many seeds in a row, and so not by luck.
const TRIES: u64 = 3;
/// What a level may search. Only full strength comes near it.
const SEARCH_NODES: u64 = 200_000;

/// Prints puzzles from self-play as JSON, as in web/data
#[derive(clap::Args)]
pub struct Puzzles {
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 500)]
    count: usize,
    /// The rule set
    #[arg(long, default_value_t)]
    rules: Rules,
    /// Another seed gives other games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Puzzles {
    /// Each has a line of its own, so that a change to the file can be read.
    pub fn run(&self) -> Result<()> {
        ninefold_shared::print(format_args!("[\n{}\n]", make(self)?.join(",\n")))
    }
}

struct Maker {
    player: Searcher,
    solver: Searcher,
}

struct Puzzle {
    position: Position,
    answer: Square,
    value: Value,
    level: u8,
}

/// The items of a JSON array, easiest first.
fn make(&Puzzles { count, rules, seed }: &Puzzles) -> Result<Vec<String>> {
    let mut maker = Maker { player: Searcher::new(1)?, solver: Searcher::new(2)? };
    maker.player.set_rules(rules);
    maker.solver.set_rules(rules);
    let mut puzzles: Vec<Puzzle> = Vec::new();
    // No grade may have more than an eighth of the puzzles, nor draws more than a third.
    let is_wanted = |new: &Puzzle, puzzles: &[Puzzle]| {
        let alike = puzzles.iter().filter(|old| old.level == new.level).count();
        let draws = puzzles.iter().filter(|old| old.value == Value::Draw).count();
        alike < count.div_ceil(8)
            && (new.value == Value::Win || draws < count / 3)
            && puzzles.iter().all(|old| old.position != new.position)
    };
    let mut game = seed << 32;
    while puzzles.len() < count {
        game += 1;
        // One from each game, and from the end, where proofs are cheap, back to where they fail.
        let positions = maker.play(game)?;
        let solved = positions.iter().rev().map_while(|position| maker.puzzle_in(position));
        let wanted = solved.flatten().filter(|puzzle| is_wanted(puzzle, &puzzles));
        let rarity = |new: &Puzzle| puzzles.iter().filter(|old| old.level == new.level).count();
        puzzles.extend(wanted.min_by_key(rarity));
    }
    puzzles.sort_by_key(|puzzle| puzzle.level);
    puzzles.iter().map(|puzzle| maker.json(puzzle)).collect()
}

impl Maker {
    fn choose(&mut self, position: &Position, level: u8, seed: u64) -> Option<Square> {
        self.player.set_level(level);
        self.player.set_seed(Some(seed));
        self.player.search(position, &Limits::nodes(SEARCH_NODES)).best_move()
    }

    /// The positions of one game that could be puzzles.
    fn play(&mut self, seed: u64) -> Result<Vec<Position>> {
        let (mut position, mut positions) = (Position::start(), Vec::new());
        let level = PLAYERS[seed as usize % PLAYERS.len()];
        while let Some(square) = self.choose(&position, level, seed) {
            if position.ply() >= FIRST_PLY && position.legal_moves().count() >= FEWEST_MOVES {
                positions.push(position);
            }
            position.play(square)?;
        }
        Ok(positions)
    }

    /// Nothing if the position is too hard to solve, and else its puzzle if it has one.
    fn puzzle_in(&mut self, position: &Position) -> Option<Option<Puzzle>> {
        let solutions = self.solver.solve_moves(position, &Limits::nodes(PROOF_NODES));
        let values = solutions.iter().map(|(square, solution)| Some((solution.value?, *square)));
        let mut values: Vec<(Value, Square)> = values.collect::<Option<_>>()?;
        values.sort();
        let [.., (second, _), (value, answer)] = values[..] else { return Some(None) };
        let mut finds =
            |level| (1..=TRIES).all(|seed| self.choose(position, level, seed) == Some(answer));
        let level = (second < value).then(|| (1..=FULL_STRENGTH).find(|&level| finds(level)));
        Some(level.flatten().map(|level| Puzzle { position: *position, answer, value, level }))
    }

    fn json(&mut self, puzzle: &Puzzle) -> Result<String> {
        let Puzzle { position, answer, value, level } = *puzzle;
        let mut refutations = Map::new();
        for (square, solution) in self.solver.solve_moves(&position, &Limits::default()) {
            if square != answer {
                let mut next = position;
                next.play(square)?;
                let reply = self.solver.solve(&next, &Limits::default()).best_move;
                let worth = solution.value.context("a solve with no limit has a value")?;
                let refutation = json!([worth.to_string(), reply.map(|reply| reply.to_string())]);
                refutations.insert(square.to_string(), refutation);
            }
        }
        let (fen, answer, value) = (position.to_string(), answer.to_string(), value.to_string());
        let puzzle = json!({ "fen": fen, "answer": answer, "value": value, "level": level, "refutations": refutations });
        Ok(puzzle.to_string())
    }
}
