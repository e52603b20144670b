//! `openings`: making balanced or sharp openings.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use ninefold::unstable::MoveFormat;
use ninefold::{Limits, Position, Rules, Searcher, Square};
use ninefold_shared::Progress;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::book::read_file;
use crate::records::position_key;

/// The generator gives up after this many tries in a row find nothing new.
const MOST_FAILURES: u32 = 5_000;

/// In a sharp opening, no move gives away more of the expected score than this.
const NEARLY_BEST: f64 = 0.025;

/// Prints random openings that Ninefold rates as balanced, or as sharp, no two alike under symmetry.
#[derive(clap::Args)]
pub struct Generate {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 500)]
    count: u32,
    /// Picks among the nearly best moves, and keeps the openings that are not balanced
    #[arg(long)]
    sharp: bool,
    /// The shortest length
    #[arg(long, value_name = "PLIES", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=40))]
    min_plies: u8,
    /// The longest length
    #[arg(long, value_name = "PLIES", default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..=40))]
    max_plies: u8,
    /// How many percentage points from 50 the expected score of a balanced one may be
    #[arg(long, value_name = "POINTS", default_value_t = 7)]
    within: u8,
    /// How many nodes to rate each one with
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    nodes: u64,
    /// The rule set to rate them under
    #[arg(long, default_value = "standard")]
    rules: Rules,
    /// Leaves out the openings in this file, and any that pass through one of them
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,
    /// How the moves of --exclude are written [default: as squares from a1 to i9]
    #[arg(long, value_name = "NOTATION", ignore_case = true, requires = "exclude")]
    from: Option<MoveFormat>,
    /// The same seed and flags give the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        ensure!(self.min_plies <= self.max_plies, "--min-plies is above --max-plies");
        let excluded = self.exclude.as_deref().map(|path| read_file(path, self.from));
        let excluded = excluded.transpose()?.unwrap_or_default();
        let excluded: HashSet<u64> =
            excluded.iter().map(|(_, opening)| position_key(&opening.end())).collect();
        let mut searcher = Searcher::new(1)?;
        searcher.set_rules(self.rules);
        let (mut rng, mut tried) = (Pcg64::seed_from_u64(self.seed), HashSet::new());
        let mut choices: HashMap<Position, Vec<Square>> = HashMap::new();
        let progress = Progress::new("openings", 0, self.count.into());
        for found in 0..self.count {
            let Some(moves) = (0..MOST_FAILURES).find_map(|_| {
                let (moves, end) = self.random_opening(&mut rng, &excluded, |position| {
                    if !self.sharp {
                        return position.legal_moves().collect();
                    }
                    let search = || self.nearly_best(position, &mut searcher);
                    choices.entry(*position).or_insert_with(search).clone()
                })?;
                let is_new = tried.insert(position_key(&end)) && !end.is_over();
                (is_new && self.is_balanced(&end, &mut searcher) != self.sharp).then_some(moves)
            }) else {
                bail!("only {found} such openings turned up; allow more plies or another --within");
            };
            ninefold_shared::print(
                moves.iter().map(Square::to_string).collect::<Vec<String>>().join(" "),
            )?;
            progress.advance(1, String::new());
        }
        Ok(())
    }

    fn random_opening(
        &self,
        rng: &mut Pcg64,
        excluded: &HashSet<u64>,
        mut choices: impl FnMut(&Position) -> Vec<Square>,
    ) -> Option<(Vec<Square>, Position)> {
        let (mut moves, mut position) = (Vec::new(), Position::start());
        for _ in 0..rng.random_range(self.min_plies..=self.max_plies) {
            let square = choices(&position).into_iter().choose(rng)?;
            position.play(square).ok()?;
            moves.push(square);
            if excluded.contains(&position_key(&position)) {
                return None;
            }
        }
        Some((moves, position))
    }

    fn nearly_best(&self, position: &Position, searcher: &mut Searcher) -> Vec<Square> {
        searcher.set_multi_pv(81);
        searcher.new_game();
        let lines = searcher.search(position, &Limits::nodes(self.nodes)).lines;
        let best = lines.iter().map(|line| line.wdl.expected_score()).fold(0.0, f64::max);
        let good = lines.iter().filter(|line| line.wdl.expected_score() >= best - NEARLY_BEST);
        good.map(|line| line.moves[0]).collect()
    }

    fn is_balanced(&self, position: &Position, searcher: &mut Searcher) -> bool {
        searcher.set_multi_pv(1);
        searcher.new_game();
        let report = searcher.search(position, &Limits::nodes(self.nodes));
        report.lines.first().is_some_and(|line| {
            (line.wdl.expected_score() - 0.5).abs() * 100.0 <= f64::from(self.within)
        })
    }
}
