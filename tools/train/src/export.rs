//! Self-play games as JSON lines, for other programs and for `ninefold analyse`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ninefold::Record;
use ninefold::unstable::{Entry, Fields, training};
use ninefold_shared::print;

use crate::games::{self, Game, Move};

/// Prints self-play games as JSON, one a line, with the search's score before each move.
#[derive(clap::Args)]
pub struct Export {
    /// Games files, or folders of them
    #[arg(required = true, value_name = "GAMES")]
    sources: Vec<PathBuf>,
}

impl Export {
    pub fn run(&self) -> Result<()> {
        // A failure to print must not be blamed on the file that was being read.
        let mut printed = Ok(());
        let read = games::for_each(&self.sources, |game| {
            printed = print(entry(game)?.to_json());
            ensure!(printed.is_ok());
            Ok(())
        });
        printed.and(read)
    }
}

fn entry(game: &Game) -> Result<Entry> {
    let end = game.positions()?.pop().unwrap_or_default();
    let mut record = Record::default();
    game.moves.iter().try_for_each(|played| record.play(played.square))?;
    record.result = training::settled_outcome(&end, game.rules);
    record.set_tag("Rules", game.rules.to_string());
    Ok(Entry { move_fields: game.moves.iter().map(fields).collect(), ..record.into() })
}

fn fields(played: &Move) -> Fields {
    Fields::from_iter([
        ("search_score".to_owned(), played.score.into()),
        ("exploring".to_owned(), played.exploring.into()),
    ])
}
