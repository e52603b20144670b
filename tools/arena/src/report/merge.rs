//! Reading several files as one, with the shards of a match back in the order of its rounds.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ninefold::{ParseError, ReadError, Record, Records};

use crate::records::tags;

/// Some systems let a program open only 256 files. More are merged this many at a time.
const MOST_OPEN: usize = 200;

/// Shows `on_game` each game, with its file and line. Each file keeps its own order.
pub fn for_each_game(
    paths: &[PathBuf],
    mut on_game: impl FnMut(&Path, usize, Result<Record>) -> Result<()>,
) -> Result<()> {
    for batch in paths.chunks(MOST_OPEN) {
        let mut sources = batch.iter().map(|path| open(path)).collect::<Result<Vec<_>>>()?;
        while let Some(source) = (sources.iter_mut())
            .filter(|source| source.next.is_some())
            .min_by(|a, b| a.order.cmp(&b.order))
        {
            if let Some((line, game)) = source.advance()? {
                on_game(source.path, line, game.map_err(Into::into))?;
            }
        }
    }
    Ok(())
}

/// A game and its line.
type Item = (usize, Result<Record, ParseError>);

struct Source<'a> {
    path: &'a Path,
    games: Records<File>,
    next: Option<Item>,
    /// The match and round of `next`.
    order: Option<(String, u64)>,
}

fn open(path: &Path) -> Result<Source<'_>> {
    let games = Records::new(in_file(File::open(path), path)?);
    let mut source = Source { path, games, next: None, order: None };
    source.advance()?;
    Ok(source)
}

impl Source<'_> {
    /// Takes the next game, and reads the one after it.
    fn advance(&mut self) -> Result<Option<Item>> {
        let following = match self.games.next() {
            Some(Ok(game)) => Some((self.games.line(), Ok(game))),
            Some(Err(ReadError::Parse { line, cause })) => Some((line, Err(cause))),
            Some(Err(error)) => return in_file(Err(error), self.path),
            None => None,
        };
        let record = following.as_ref().and_then(|(_, game)| game.as_ref().ok());
        self.order =
            record.and_then(tags::match_and_round).map(|(id, round)| (id.to_owned(), round));
        Ok(std::mem::replace(&mut self.next, following))
    }
}

fn in_file<T, E>(result: impl Context<T, E>, path: &Path) -> Result<T> {
    result.with_context(|| format!("cannot read {}", path.display()))
}
