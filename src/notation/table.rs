//! Tables as spreadsheets save them, with a header that has a `fen` or `moves` column.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};

use csv::{ReaderBuilder, StringRecord, Trim};

use super::cursor::Cursor;
use super::fields::{self, KEY_FIELDS};
use super::{Entry, Fields, MoveFormat, ParseError, comments};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The separator of the table, if `line` is a header.
pub(super) fn separator_of(line: &str) -> Option<char> {
    let has_key =
        |separator: &char| line.split(*separator).any(|cell| is_key(cell.trim().trim_matches('"')));
    // Of equals the last wins, and a table of one column is best read with commas.
    SEPARATORS
        .into_iter()
        .rev()
        .filter(has_key)
        .max_by_key(|&separator| line.matches(separator).count())
}

fn is_key(name: &str) -> bool {
    KEY_FIELDS.iter().any(|key| key.eq_ignore_ascii_case(name.trim()))
}

/// The rest of the input, from a header on.
pub(super) struct Table<R> {
    rows: csv::Reader<Feed<R>>,
    columns: Vec<String>,
}

impl<R: Read> Table<R> {
    pub fn new(cursor: Cursor<R>, separator: char) -> Table<R> {
        let feed = Feed {
            cursor,
            separator,
            bytes: VecDeque::new(),
            is_row_begun: false,
            has_open_quote: false,
            stray_quote: None,
        };
        let rows = ReaderBuilder::new()
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(feed);
        Table { rows, columns: Vec::new() }
    }

    pub fn cursor(&mut self) -> &mut Cursor<R> {
        &mut self.rows.get_mut().cursor
    }

    /// Reads a row. A header, a comment or an empty row gives `None`.
    pub fn read(&mut self, format: Option<MoveFormat>) -> Result<Option<Entry>, ParseError> {
        let feed = self.rows.get_mut();
        if feed.cursor.rest().is_some_and(|line| is_filler(line, feed.separator)) {
            feed.cursor.next_line();
            return Ok(None);
        }
        (feed.is_row_begun, feed.has_open_quote, feed.stray_quote) = (false, false, None);
        let mut row = StringRecord::new();
        self.rows.read_record(&mut row).map_err(|error| ParseError::new(error.to_string()))?;
        if self.rows.get_ref().has_open_quote {
            let error = ParseError::new("a quote in this row is never closed");
            return Err(error.with_advice("the rows after it were taken as its text"));
        }
        if let Some(line) = self.rows.get_ref().stray_quote {
            let error = ParseError::new(format!(
                "a quote in this row is not closed until the middle of a cell on line {line}"
            ));
            return Err(error.with_advice("the rows up to there were taken as its text"));
        }
        if row.iter().all(str::is_empty) {
            return Ok(None);
        }
        if self.columns.is_empty() {
            self.columns = column_names(&row);
            return Ok(None);
        }
        match self.fields(&row).and_then(|fields| fields::parse(fields, format)) {
            // Tables that were joined end to end each bring a header.
            Err(_) if self.is_header(&row) => {
                self.columns = column_names(&row);
                Ok(None)
            }
            entry => entry.map(Some),
        }
    }

    fn is_header(&self, row: &StringRecord) -> bool {
        let is_in_both = |key: &&str| {
            let is_named = |name: &str| name.eq_ignore_ascii_case(key);
            row.iter().any(is_named) && self.columns.iter().any(|name| is_named(name))
        };
        KEY_FIELDS.iter().any(is_in_both)
    }

    fn fields(&self, row: &StringRecord) -> Result<Fields, ParseError> {
        if row.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            let (cells, columns) = (row.len(), self.columns.len());
            let error =
                ParseError::new(format!("the row has {cells} cells, and the header {columns}"));
            return Err(error.with_advice("put quotes around a cell that holds the separator"));
        }
        let field = |(index, (name, cell)): (usize, (&String, &str))| match (name.as_str(), cell) {
            ("", "") => None,
            ("", _) => Some((format!("column_{}", index + 1), cell.into())),
            _ => Some((name.clone(), cell.into())),
        };
        Ok(self.columns.iter().zip(row).enumerate().filter_map(field).collect())
    }
}

/// A name that comes again gets its column's number, so that neither column hides the other.
fn column_names(header: &StringRecord) -> Vec<String> {
    let mut seen = HashSet::new();
    let name = |(index, name): (usize, &str)| {
        let mut name = name.to_owned();
        while !name.is_empty() && !seen.insert(name.clone()) {
            name += &format!("_{}", index + 1);
        }
        name
    };
    header.iter().enumerate().map(name).collect()
}

/// A row may start with a cell such as `#1`, so a comment must have no other cell.
fn is_filler(line: &str, separator: char) -> bool {
    let cells = line.trim().trim_end_matches(separator);
    cells.is_empty()
        || ((comments::starts(cells) || cells.starts_with("```")) && !cells.contains(separator))
}

/// Gives the CSV reader a line at a time, so that it never waits for a row beyond its own.
struct Feed<R> {
    cursor: Cursor<R>,
    separator: char,
    bytes: VecDeque<u8>,
    is_row_begun: bool,
    /// Whether the input ended within quotes, which the CSV reader would let pass.
    has_open_quote: bool,
    /// The line on which a cell from an earlier line met a quote that does not end a cell.
    stray_quote: Option<usize>,
}

impl<R: Read> Read for Feed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.is_empty() {
            let in_quotes = std::mem::replace(&mut self.is_row_begun, true);
            if in_quotes
                && self.cursor.rest().is_some_and(|line| closes_badly(line, self.separator))
            {
                self.stray_quote.get_or_insert(self.cursor.line_number());
            }
            match self.cursor.rest() {
                Some(line) => self.bytes.extend(unpadded(line, self.separator, in_quotes).bytes()),
                None if in_quotes && !self.has_open_quote => {
                    self.has_open_quote = true;
                    self.bytes.push_back(b'"');
                }
                None => return Ok(0),
            }
            self.bytes.push_back(b'\n');
            if !self.has_open_quote {
                self.cursor.next_line();
            }
        }
        self.bytes.read(buffer)
    }
}

/// Whether the quote that ends a cell from an earlier line has more of that cell after it.
fn closes_badly(line: &str, separator: char) -> bool {
    let undoubled = line.replace("\"\"", "");
    let after = undoubled.split_once('"').map(|(_, after)| after.trim_start_matches(' '));
    after.is_some_and(|after| !after.is_empty() && !after.starts_with(separator))
}

/// Removes the spaces between a separator and a quote, which would make the quote plain text.
fn unpadded(line: &str, separator: char, in_quotes: bool) -> String {
    let trim = |(index, part)| match str::trim_end_matches(part, ' ') {
        trimmed if (index % 2 == 1) == in_quotes && trimmed.ends_with(separator) => trimmed,
        _ => part,
    };
    line.split('"').enumerate().map(trim).collect::<Vec<&str>>().join("\"")
}
