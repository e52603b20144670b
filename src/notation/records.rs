//! The library's reader of files.

use std::io::{self, Read};

use super::lines::{Decoded, read_text};
use super::reader::Entries;
use super::{Notation, ParseError, Record};

/// The games and positions of a file, in any of the formats that `ninefold convert` reads.
///
/// Input is streamed. A bad record is passed over whole, so the next one is still read.
///
/// ```
/// use ninefold::Records;
///
/// let file = "e5 d6\ne5 e5\n[White \"first\"]\n\n1. a1 *\n";
/// let mut records = Records::new(file.as_bytes());
/// assert_eq!(records.next().unwrap()?.moves().len(), 2);
/// let error = records.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: illegal move 'e5': the square is taken");
/// assert_eq!(records.next().unwrap()?.tag("White"), Some("first"));
/// assert_eq!(records.line(), 3);
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub struct Records<R> {
    entries: Entries<Decoded<R>>,
    line: usize,
}

/// Why [`Records`] has no record to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be read. Reading should stop.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One record is bad. Reading may go on.
    #[error("line {line}: {cause}")]
    Parse {
        /// The record's first line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: ParseError,
    },
}

impl<R: Read> Records<R> {
    /// Reads `file`, whose moves are squares from `a1` to `i9`. It need not be buffered.
    pub fn new(file: R) -> Records<R> {
        Records::with_notation(file, Notation::Moves)
    }

    /// Reads `file`, whose moves are in another program's `notation`. Those look alike, so they
    /// are never guessed. Naming any other notation is the same as [`Records::new`].
    ///
    /// ```
    /// use ninefold::{Notation, Records};
    ///
    /// let mut records = Records::with_notation("4 4 3 3".as_bytes(), Notation::RowCol);
    /// assert_eq!(records.next().unwrap()?, "e5 d6".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_notation(file: R, notation: Notation) -> Records<R> {
        Records { entries: Entries::new(read_text(file), notation.move_format()), line: 0 }
    }

    /// The first line of the record that was read last, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.entries.next()?.map_err(ReadError::Io).and_then(|(line, entry)| {
            self.line = line;
            entry.map(|entry| entry.record).map_err(|cause| ReadError::Parse { line, cause })
        }))
    }
}
