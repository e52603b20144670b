//! `report`: the standings from PGN files, which are read a game at a time.

mod merge;
mod roster;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ninefold::Record;
use ninefold::unstable::quote;
use ninefold_shared::note;

use self::roster::Roster;
use crate::records::{Journal, Played, tags, text_key};
use crate::stats::{Sprt, Standings, Summary};

/// Merges PGN files, such as a match's shards, and prints the standings. No game counts twice.
#[derive(clap::Args)]
pub struct Report {
    /// The PGN files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also gathers the games in this one file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Applies the test to the games, in the order of their rounds
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

impl Report {
    pub fn run(self) -> Result<()> {
        let mut gathering = self.pgn.as_deref().map(Gathering::open).transpose()?;
        let (mut roster, mut standings) = (Roster::default(), Standings::new(self.sprt));
        let (mut seen, mut copies, mut bad) = (BTreeSet::new(), 0_u64, 0_u64);
        merge::for_each_game(&self.files, |path, line, game| {
            let read = game.map(roster::with_standard_names).and_then(|record| {
                roster::names(&record)?;
                let played = Played::read(&record)?;
                Ok((roster.players(&record)?, played, text_key(&record), record))
            });
            match read {
                Ok((_, _, key, _)) if !seen.insert(key) => copies += 1,
                Ok((players, played, key, record)) => {
                    standings.add(players, &played);
                    gathering.iter_mut().try_for_each(|file| file.add(key, &record))?;
                }
                Err(cause) => {
                    note(format_args!("{}, line {line}: {cause}", path.display()));
                    bad += 1;
                }
            }
            Ok(())
        })?;
        ensure!(standings.games + bad > 0, "there is no game to report on");
        if copies > 0 {
            note(format_args!("{copies} of the records are copies of others, and are left out"));
        }
        for name in roster.doubtful_names() {
            note(format_args!(
                "{} is taken for one engine in several matches, whose records cannot show that it is",
                quote(name)
            ));
        }
        let names = roster.labels();
        ensure!(
            self.sprt.is_none() || names.len() == 2,
            "--sprt compares exactly two engines, and these games have {}: {}",
            names.len(),
            names[..names.len().min(10)].join(", ")
        );
        Summary::new(&standings, &names).print(self.json)?;
        ensure!(bad == 0, "{bad} of the games could not be counted");
        Ok(())
    }
}

/// The file of `--pgn`, and the games that it held at first.
struct Gathering {
    journal: Journal,
    held: BTreeSet<u64>,
}

impl Gathering {
    fn open(path: &Path) -> Result<Gathering> {
        let mut held = BTreeSet::new();
        let journal = Journal::open(path, tags::DEFAULT_EVENT, |record| {
            held.insert(text_key(&roster::with_standard_names(record.clone())));
            tags::check_format(record)
        })?;
        Ok(Gathering { journal, held })
    }

    /// No game comes twice, so one that is found can be forgotten.
    fn add(&mut self, key: u64, record: &Record) -> Result<()> {
        if self.held.remove(&key) { Ok(()) } else { self.journal.append(record) }
    }
}
