//! The openings of a match.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ninefold::unstable::MoveFormat;
use ninefold::{Notation, Position, Record, Records, Rules};
use ninefold_shared::note;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::engines::Entrant;
use crate::records::position_key;

const MOST_OPENINGS: usize = 1_000_000;
const MOST_DUPLICATES_NAMED: usize = 10;

/// Openings, each with the number of its line.
type Numbered = Vec<(usize, Record)>;

/// The sets that the `openings` command made. `docs/arena-reference.md` gives its flags.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum BuiltIn {
    /// Random moves that leave the game level
    Balanced,
    /// Nearly best moves under the standard rules, in which X keeps the lead
    Sharp,
}

impl BuiltIn {
    /// Under `standard`, strong engines draw nearly every level game.
    pub fn for_pairs(rules: Rules) -> BuiltIn {
        if rules == Rules::Standard { BuiltIn::Sharp } else { BuiltIn::Balanced }
    }

    pub fn openings(self) -> Result<Vec<Record>> {
        Ok(self.numbered()?.into_iter().map(|(_, opening)| opening).collect())
    }

    fn numbered(self) -> Result<Numbered> {
        let text = match self {
            BuiltIn::Balanced => include_str!("balanced.txt"),
            BuiltIn::Sharp => include_str!("sharp.txt"),
        };
        read(text.as_bytes(), None)
    }
}

#[derive(clap::Args)]
pub struct OpeningFlags {
    /// Positions, move lists or games, in any format that ninefold reads [default: built-in ones]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Which built-in openings [default: sharp for pairs of games under standard, or else balanced]
    #[arg(long, value_name = "SET", ignore_case = true, conflicts_with = "openings")]
    built_in: Option<BuiltIn>,
    /// How the moves of --openings are written [default: as squares from a1 to i9]
    #[arg(long, value_name = "NOTATION", ignore_case = true, requires = "openings")]
    from: Option<MoveFormat>,
    /// Shuffles the openings [default: they are played in order]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl OpeningFlags {
    pub fn are_given(&self) -> bool {
        self.openings.is_some() || self.built_in.is_some()
    }

    pub fn load(&self, entrants: &[Entrant], default: BuiltIn) -> Result<Vec<Record>> {
        let numbered = match &self.openings {
            None => self.built_in.unwrap_or(default).numbered()?,
            Some(path) => {
                read_file(path, self.from).inspect(|openings| name_duplicates(path, openings))?
            }
        };
        let bot = entrants.iter().find(|entrant| !entrant.dialect.takes_positions());
        let position = numbered.iter().find(|(_, opening)| opening.start() != Position::start());
        if let Some((bot, (line, _))) = bot.zip(position) {
            bail!(
                "{} cannot be given the opening on line {line}: a CodinGame bot needs a list of moves, not a position",
                bot.name
            );
        }
        let mut openings: Vec<Record> = numbered.into_iter().map(|(_, opening)| opening).collect();
        if let Some(seed) = self.seed {
            openings.shuffle(&mut Pcg64::seed_from_u64(seed));
        }
        Ok(openings)
    }
}

pub fn read_file(path: &Path, from: Option<MoveFormat>) -> Result<Numbered> {
    let openings = File::open(path).map_err(Into::into).and_then(|file| read(file, from));
    openings.with_context(|| format!("cannot read the openings in {}", path.display()))
}

fn read(file: impl Read, from: Option<MoveFormat>) -> Result<Numbered> {
    let mut openings = Vec::new();
    let mut records = Records::with_notation(file, from.map_or(Notation::Moves, Into::into));
    while let Some(opening) = records.next().transpose()? {
        let line = records.line();
        ensure!(!opening.end().is_over(), "line {line}: the game is over already");
        ensure!(openings.len() < MOST_OPENINGS, "there are more than {MOST_OPENINGS}");
        openings.push((line, opening));
    }
    ensure!(!openings.is_empty(), "there are none");
    Ok(openings)
}

fn name_duplicates(path: &Path, openings: &Numbered) {
    let mut first_lines = HashMap::new();
    let duplicates: Vec<String> = (openings.iter())
        .filter_map(|&(line, ref opening)| {
            let first = *first_lines.entry(position_key(&opening.end())).or_insert(line);
            (first != line).then(|| format!("line {line} repeats line {first}"))
        })
        .collect();
    if !duplicates.is_empty() {
        let named = &duplicates[..duplicates.len().min(MOST_DUPLICATES_NAMED)];
        note(format_args!(
            "{} has duplicate openings, mirror images included, so {} of its {} are distinct: {}{}",
            path.display(),
            first_lines.len(),
            openings.len(),
            named.join(", "),
            if named.len() < duplicates.len() { ", and more" } else { "" }
        ));
    }
}
