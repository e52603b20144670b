//! A file of games as the board's page takes it, from its server or from WebAssembly.

use serde_json::{Value, json};

use crate::notation::{Notation, ReadError, Records};

const MOST_RECORDS: usize = 100_000;

/// Why a file cannot be listed.
#[derive(Debug, thiserror::Error)]
pub enum Unlisted {
    /// It has more records than a page can show.
    #[error("a file may have at most {MOST_RECORDS} games")]
    TooLong,
    /// A fault that is not one record's.
    #[error(transparent)]
    Read(ReadError),
}

/// Each record's line, with the record as PGN or the reason why it cannot be read.
pub fn list_as_pgn(file: &[u8], notation: Notation) -> Result<Value, Unlisted> {
    let mut records = Records::with_notation(file, notation);
    let mut entries = Vec::new();
    while let Some(record) = records.next() {
        if entries.len() == MOST_RECORDS {
            return Err(Unlisted::TooLong);
        }
        let pgn = match record {
            Ok(record) => record.write(Notation::Pgn),
            Err(ReadError::Parse { cause, .. }) => Err(cause),
            Err(error) => return Err(Unlisted::Read(error)),
        };
        entries.push(match pgn {
            Ok(pgn) => json!({ "line": records.line(), "pgn": pgn }),
            Err(cause) => json!({ "line": records.line(), "error": cause.to_string() }),
        });
    }
    Ok(entries.into())
}
