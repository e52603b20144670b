//! What a line outside any PGN game, JSON value or table can be.

use crate::notation::table::SEPARATORS;
use crate::notation::{
    Entry, MoveFormat, ParseError, Record, comments, epd, one_line, position, utttai,
};

/// Whether `line` is empty, a comment, a Markdown fence, or Excel's note of the separator.
pub(super) fn is_filler(line: &str) -> bool {
    line.chars().all(|char| char == ' ' || SEPARATORS.contains(&char))
        || is_comment(line)
        || line.starts_with("```")
        || (line.starts_with("sep=") && line.len() <= "sep=,".len())
}

/// PGN's comments start with `;`, but so does a row whose first cell is empty.
fn is_comment(line: &str) -> bool {
    let is_row = !line.starts_with("; ") && line.trim_matches(';').contains(';');
    comments::starts(line)
        || line.starts_with('%')
        || line.starts_with("//")
        || (line.starts_with(';') && !is_row)
}

/// Whether `line` starts with a word that is no part of any notation.
pub(super) fn is_prose(line: &str) -> bool {
    let mut words = line.split(|char: char| !char.is_alphanumeric());
    let first = words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase();
    let is_notation = matches!(first.as_bytes(), [] | [_] | [b'a'..=b'i', b'a'..=b'i'])
        || ["position", "startpos", "fen", "moves"].contains(&first.as_str());
    first.chars().all(char::is_alphabetic) && !is_notation && !position::starts(line)
}

/// Reads EPD, a line of uttt.ai's data sets, or a record on one line.
pub(super) fn parse(line: &str, format: Option<MoveFormat>) -> Result<Entry, ParseError> {
    // A spreadsheet may save a lone column in quotes, and with empty cells after it.
    let cell = line.trim_end_matches([',', ' ', '\t']);
    let cell = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
    let starts_with_position = position::starts(cell);
    let epd = || starts_with_position.then(|| epd::parse(cell)).flatten();
    if let Some(annotated) = utttai::parse_evaluated(cell).or_else(epd) {
        let (position, fields) = annotated?;
        let mut entry = Entry::from(Record::from(position));
        entry.add_fields(fields);
        return Ok(entry);
    }
    match one_line::parse(cell, format) {
        Ok(Some(record)) => Ok(record.into()),
        Ok(None) => Err(ParseError::expected("a move or a position", line)),
        Err(error) if is_prose(cell) => {
            Err(error.with_advice("a title needs a # before it, and a table a 'fen' column"))
        }
        Err(error) if starts_with_position && cell.contains([',', '\t']) => {
            Err(error.with_advice("a table needs a header with a 'fen' column"))
        }
        Err(error) => Err(error),
    }
}
