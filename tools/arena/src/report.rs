//! `report`: the standings from PGN files.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ninefold::unstable::{Games, Record, read_text};

use crate::journal::Journal;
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
        let mut games: Vec<(String, Result<Record>)> = Vec::new();
        for path in &self.files {
            let context = || format!("cannot read {}", path.display());
            for item in Games::new(read_text(File::open(path).with_context(context)?)) {
                let (line, game) = item.with_context(context)?;
                games.push((format!("{}, line {line}", path.display()), game.map_err(Into::into)));
            }
        }
        ensure!(!games.is_empty(), "there is no game to report on");
        // In the order of play, the engines come out in the order in which they were given.
        games.sort_by_cached_key(|(_, game)| game.as_ref().ok().and_then(Standings::identify));

        let mut standings = Standings::new(names_in_order(&games), self.sprt);
        let mut gathered = Standings::default();
        let mut journal = self
            .pgn
            .as_deref()
            .map(|path| Journal::open(path, |game| gathered.add(game)))
            .transpose()?;
        let mut bad = 0;
        for (place, game) in games {
            match game.and_then(|game| standings.add(&game).map(|()| game)) {
                Ok(game) => {
                    let is_new = Standings::identify(&game)
                        .is_none_or(|(id, round)| !gathered.has(&id, round));
                    if let Some(journal) = journal.as_mut().filter(|_| is_new) {
                        journal.append(&game)?;
                        gathered.add(&game)?;
                    }
                }
                Err(cause) => {
                    eprintln!("{place}: {cause}");
                    bad += 1;
                }
            }
        }
        ensure!(
            self.sprt.is_none() || standings.names.len() == 2,
            "--sprt compares exactly two engines"
        );
        Summary::new(&standings).print(self.json)?;
        ensure!(bad == 0, "{bad} of the games could not be counted");
        Ok(())
    }
}

/// The two engines of the first game, first the one that the match named first.
fn names_in_order(games: &[(String, Result<Record>)]) -> Vec<String> {
    let Some(game) = games.iter().find_map(|(_, game)| game.as_ref().ok()) else {
        return Vec::new();
    };
    let mut names: Vec<String> =
        ["White", "Black"].into_iter().filter_map(|tag| game.tag(tag)).map(str::to_owned).collect();
    if Standings::identify(game).is_some_and(|(_, round)| round % 2 == 0) {
        names.reverse();
    }
    names
}
