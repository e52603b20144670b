//! Where the filtering commands get their input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::flags::EngineFlags;
use crate::notation::lines::read_text;
use crate::notation::reader::Entries;
use crate::notation::{Entry, MoveFormat, ParseError};

/// A game or position, with the number of the line where it starts.
pub(super) type Item = Result<(usize, Result<Entry, ParseError>)>;
pub(super) type Items = Box<dyn Iterator<Item = Item> + Send>;

#[derive(clap::Args)]
pub(super) struct Source {
    /// Positions, move lists, PGN, EPD, JSON, uttt.ai links, or a table with a `fen` column [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// Reads this one position in place of a file
    #[arg(short, long, value_name = "TEXT", conflicts_with = "file")]
    position: Option<String>,
    /// How the moves are written [default: as squares from a1 to i9]
    #[arg(long, value_name = "NOTATION", ignore_case = true)]
    from: Option<MoveFormat>,
}

impl Source {
    /// Whether the only input would be a person typing.
    pub fn is_terminal(&self) -> bool {
        self.is_unnamed() && io::stdin().is_terminal()
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn is_unnamed(&self) -> bool {
        self.file.is_none() && self.position.is_none()
    }

    /// The entries, with the rules of `--rules` if that is given.
    pub fn read(&self, flags: &EngineFlags) -> Result<Items> {
        let file = self.file.as_ref().filter(|path| path.as_os_str() != "-");
        let name = file.map_or("standard input".to_owned(), |path| path.display().to_string());
        let context = move || format!("cannot read {name}");
        let reader: Box<dyn Read + Send> = match (&self.position, file) {
            (Some(text), _) => Box::new(io::Cursor::new(text.clone())),
            (_, Some(path)) => Box::new(File::open(path).with_context(&context)?),
            _ => Box::new(io::stdin()),
        };
        let rules = flags.rules;
        Ok(Box::new(Entries::new(read_text(reader), self.from).map(move |mut item| {
            if let (Ok((_, Ok(entry))), Some(rules)) = (&mut item, rules) {
                entry.set_rules(rules);
            }
            item.with_context(&context)
        })))
    }
}

/// The input of a command for which a game stands for its last position, or for all of them.
#[derive(clap::Args)]
pub(super) struct Positions {
    #[command(flatten)]
    pub source: Source,
    /// Takes each position of a game, from its start to its end, and not only the last
    #[arg(long)]
    every_ply: bool,
}

impl Positions {
    pub fn read(&self, flags: &EngineFlags) -> Result<Items> {
        let items = self.source.read(flags)?;
        if !self.every_ply {
            return Ok(items);
        }
        Ok(Box::new((1..).zip(items).flat_map(|(game, item)| -> Items {
            match item {
                Ok((line, Ok(entry))) => {
                    Box::new(entry.into_plies(game).map(move |ply| Ok((line, Ok(ply)))))
                }
                unread => Box::new(std::iter::once(unread)),
            }
        })))
    }
}
