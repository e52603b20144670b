//! `game`: one game, reported as psyleague expects.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use ninefold::{Outcome, Player};
use ninefold_shared::CommandLine;
use serde_json::json;

use crate::entrants::EntrantFlags;
use crate::journal::Journal;
use crate::openings::OpeningFlags;
use crate::players::Seat;
use crate::referee;

/// Plays one game from a random opening, and prints the JSON that psyleague expects.
#[derive(clap::Args)]
pub struct OneGame {
    /// The command of the engine that plays X
    #[arg(value_name = "COMMAND")]
    x: CommandLine,
    /// The command of the engine that plays O
    #[arg(value_name = "COMMAND")]
    o: CommandLine,
    /// Adds the game to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    openings: OpeningFlags,
    #[command(flatten)]
    entrants: EntrantFlags,
}

impl OneGame {
    pub fn run(mut self) -> Result<()> {
        let entrants = self.entrants.entrants(&[self.x, self.o])?;
        self.openings.seed.get_or_insert_with(|| RandomState::new().hash_one(()));
        let mut openings = self.openings.load(&entrants)?;
        let can_be_given = entrants.iter().all(|entrant| entrant.dialect.takes_openings());
        let opening = openings.pop().filter(|_| can_be_given).unwrap_or_default();
        let mut journal = self.pgn.map(|path| Journal::open(&path, |_| Ok(()))).transpose()?;
        let mut seats = [0, 1].map(|index| Seat::new(entrants[index].clone()));
        let record = referee::play(seats.each_mut(), &opening)?;
        if let Some(journal) = &mut journal {
            journal.append(&record)?;
        }

        let forfeit = record.tag("Reason").inspect(|reason| eprintln!("{reason}"));
        let ranks = Player::BOTH.map(|side| u8::from(record.result == Some(Outcome::Win(!side))));
        ninefold_shared::print(json!({
            "ranks": ranks,
            "errors": ranks.map(|lost| lost * u8::from(forfeit.is_some())),
            "test_data": { "plies": record.moves.len() },
            "player_data": [{}, {}],
        }))
    }
}
