//! The PGN file of a match. It is also the match's whole state, from which a killed one resumes.

use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ninefold::{Record, Records};

use super::tags::{DEFAULT_EVENT, FORMAT};

/// No game that we write is longer.
const LONGEST_GAME: u64 = 64 * 1024;
/// The error of Windows for a file that someone else holds.
const SHARING_VIOLATION: i32 = 32;

pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or makes the file, and shows `on_game` the games that are in it already.
    ///
    /// A half-written last game is removed, if it is the arena's or belongs to `event`.
    pub fn open(
        path: &Path,
        event: &str,
        on_game: impl FnMut(&Record) -> Result<()>,
    ) -> Result<Journal> {
        let open = || {
            let mut options = File::options();
            options.read(true).write(true).create(true).truncate(false);
            // On Windows a lock would keep out readers too, so the file is opened as shared with them alone.
            #[cfg(windows)]
            std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
            let file = match options.open(path) {
                Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                    bail!("another match, or some other program, is writing to it")
                }
                opened => opened?,
            };
            let mut journal = Journal { file, path: path.to_owned() };
            // A pipe or a device has nothing to resume from, and reading it could block.
            if journal.file.metadata()?.is_file() {
                journal.recover(event, on_game)?;
            }
            anyhow::Ok(journal)
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    /// Writes a game in one piece, so that a kill can tear only the last.
    pub fn append(&mut self, record: &Record) -> Result<()> {
        let written = self.file.write_all(record.to_string().as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }

    /// Nothing is changed until all that will be kept has been read and found sound.
    fn recover(
        &mut self,
        event: &str,
        mut on_game: impl FnMut(&Record) -> Result<()>,
    ) -> Result<()> {
        // Some network file systems have no locks, which is no reason to refuse.
        if !cfg!(windows)
            && let Err(TryLockError::WouldBlock) = self.file.try_lock()
        {
            bail!("another match is writing to it");
        }
        let tail_start = self.file.metadata()?.len().saturating_sub(LONGEST_GAME);
        let mut tail = Vec::new();
        self.file.seek(SeekFrom::Start(tail_start))?;
        self.file.read_to_end(&mut tail)?;
        ensure!(!tail.contains(&0), "it is UTF-16 or not text; save it as UTF-8");
        tail.truncate(torn_game_start(&tail, event).unwrap_or(tail.len()));
        let kept = tail_start + tail.len() as u64;

        self.file.rewind()?;
        let mut games = Records::new((&self.file).take(kept));
        while let Some(game) = games.next().transpose()? {
            let line = games.line();
            ensure!(!game.tags.is_empty(), "line {line} is not PGN");
            on_game(&game).with_context(|| format!("line {line}"))?;
        }
        self.file.set_len(kept)?;
        self.file.seek(SeekFrom::End(0))?;
        if kept > 0 && !tail.ends_with(b"\n") {
            self.file.write_all(b"\n\n")?;
        }
        Ok(())
    }
}

/// Where the last game starts, if it is one of ours and has no result at its end.
fn torn_game_start(tail: &[u8], event: &str) -> Option<usize> {
    let start = (0..tail.len()).rev().find(|&index| {
        let rest = &tail[index..];
        let starts_game = rest.starts_with(b"[Event ") || b"[Event ".starts_with(rest);
        starts_game
            && (index == 0
                || tail[..index].ends_with(b"\n\n")
                || tail[..index].ends_with(b"\n\r\n"))
    })?;
    let (game, text) = (&tail[start..], String::from_utf8_lossy(&tail[start..]));
    let belongs_to = |event: &str| {
        let mut blank = Record::default();
        blank.set_tag("Event", event.to_owned());
        let first_line = blank.to_string().into_bytes().into_iter().take_while(|&b| b != b'\n');
        game.iter().zip(first_line).all(|(&found, wanted)| found == wanted)
    };
    let is_ours =
        belongs_to(event) || belongs_to(DEFAULT_EVENT) || text.contains(&format!("\n[{FORMAT} "));
    (is_ours && !has_closing_result(&text)).then_some(start)
}

/// Whether some line outside the tags ends with a result.
fn has_closing_result(game: &str) -> bool {
    let mut last_words = game
        .lines()
        .filter(|line| !line.starts_with('['))
        .filter_map(|line| line.split_whitespace().next_back());
    last_words.any(|word| ["1-0", "0-1", "1/2-1/2", "*"].contains(&word))
}
