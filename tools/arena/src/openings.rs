//! Openings: reading them, and making balanced ones.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ninefold::unstable::{Games, Record, read_text};
use ninefold::{Limits, Position, Rules, Searcher, Square, Symmetry};
use ninefold_shared::Progress;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::entrants::Entrant;

/// Made by the `openings` command. `docs/arena.md` gives its flags.
const BUILT_IN: &str = include_str!("openings.txt");
const MOST_OPENINGS: usize = 1_000_000;
/// The generator gives up after this many tries in a row find nothing new.
const MOST_FAILURES: u32 = 5_000;

#[derive(clap::Args)]
pub struct OpeningFlags {
    /// Positions or move lists one a line, or PGN [default: built-in balanced openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Shuffles the openings [default: they are played in order]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl OpeningFlags {
    pub fn load(&self, entrants: &[Entrant]) -> Result<Vec<Record>> {
        for entrant in entrants.iter().filter(|entrant| !entrant.dialect.takes_openings()) {
            let fact = format!(
                "{} cannot be given an opening, since a CodinGame bot is told only its opponent's moves",
                entrant.name
            );
            ensure!(self.openings.is_none(), "{fact}; leave out --openings");
            eprintln!("{fact}; its games start from the empty board");
        }
        let mut openings =
            self.openings.as_deref().map_or_else(|| read(BUILT_IN.as_bytes()), read_file)?;
        if let Some(seed) = self.seed {
            openings.shuffle(&mut Pcg64::seed_from_u64(seed));
        }
        Ok(openings)
    }
}

fn read_file(path: &Path) -> Result<Vec<Record>> {
    let openings = File::open(path).map_err(Into::into).and_then(read);
    openings.with_context(|| format!("cannot read the openings in {}", path.display()))
}

fn read(file: impl Read) -> Result<Vec<Record>> {
    let mut openings = Vec::new();
    for item in Games::new(read_text(file)) {
        let (line, opening) = item?;
        let opening = opening.with_context(|| format!("line {line}"))?;
        ensure!(!opening.end().is_over(), "line {line}: the game is over already");
        ensure!(openings.len() < MOST_OPENINGS, "there are more than {MOST_OPENINGS}");
        openings.push(opening);
    }
    ensure!(!openings.is_empty(), "there are none");
    Ok(openings)
}

/// Prints random openings that Ninefold rates as balanced, no two alike under symmetry.
#[derive(clap::Args)]
pub struct Generate {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 500)]
    count: u32,
    /// The shortest length
    #[arg(long, value_name = "PLIES", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=40))]
    min_plies: u8,
    /// The longest length
    #[arg(long, value_name = "PLIES", default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..=40))]
    max_plies: u8,
    /// How many percentage points from 50 the expected score may be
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
    /// The same seed and flags give the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        ensure!(self.min_plies <= self.max_plies, "--min-plies is above --max-plies");
        let excluded = self.exclude.as_deref().map(read_file).transpose()?.unwrap_or_default();
        let excluded: HashSet<String> =
            excluded.iter().map(|opening| up_to_symmetry(&opening.end())).collect();
        let mut searcher = Searcher::new(1)?;
        searcher.set_rules(self.rules);
        let (mut rng, mut tried) = (Pcg64::seed_from_u64(self.seed), HashSet::new());
        let progress = Progress::new("openings", 0, self.count.into());
        for found in 0..self.count {
            let Some(moves) = (0..MOST_FAILURES).find_map(|_| {
                let (moves, end) = self.random_opening(&mut rng, &excluded)?;
                (tried.insert(up_to_symmetry(&end)) && self.is_balanced(&end, &mut searcher))
                    .then_some(moves)
            }) else {
                bail!("only {found} such openings turned up; allow more plies or a wider --within");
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
        excluded: &HashSet<String>,
    ) -> Option<(Vec<Square>, Position)> {
        let (mut moves, mut position) = (Vec::new(), Position::start());
        for _ in 0..rng.random_range(self.min_plies..=self.max_plies) {
            let square = position.legal_moves().choose(rng)?;
            position.play(square).ok()?;
            moves.push(square);
            if excluded.contains(&up_to_symmetry(&position)) {
                return None;
            }
        }
        Some((moves, position))
    }

    fn is_balanced(&self, position: &Position, searcher: &mut Searcher) -> bool {
        searcher.new_game();
        let report = searcher.search(position, &Limits::nodes(self.nodes));
        report.lines.first().is_some_and(|line| {
            (line.wdl.expected_score() - 0.5).abs() * 100.0 <= f64::from(self.within)
        })
    }
}

/// The same text for positions that are rotations or reflections of each other.
fn up_to_symmetry(position: &Position) -> String {
    Symmetry::all()
        .map(|symmetry| symmetry.position(position).to_string())
        .min()
        .unwrap_or_default()
}
