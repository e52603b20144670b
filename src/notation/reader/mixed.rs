//! Input in which each record may have another format. How a record starts tells which.

use std::io::Read;

use super::line;
use crate::notation::cursor::Cursor;
use crate::notation::json::framing;
use crate::notation::table::{self, SEPARATORS};
use crate::notation::{Entry, MoveFormat, ParseError, Record, json, one_line, pgn};

/// How many lines are searched for a table's header below its title, or for a bracket's contents.
const LOOKAHEAD: usize = 8;

/// What a piece of the input held. `None` is for comments, headers and the like.
pub(super) type Piece = Result<Option<Entry>, ParseError>;

pub(super) struct Mixed<R> {
    pub cursor: Cursor<R>,
    pgn: pgn::Reader,
    /// Whether the cursor is among the objects of a JSON array.
    in_array: bool,
    /// Whether the cursor is in the rest of a record that was too long.
    pub is_lost: bool,
    has_records: bool,
    /// Set when the cursor has reached the header of a table.
    pub separator: Option<char>,
}

impl<R: Read> Mixed<R> {
    pub fn new(cursor: Cursor<R>) -> Mixed<R> {
        let pgn = pgn::Reader::default();
        Mixed { cursor, pgn, in_array: false, is_lost: false, has_records: false, separator: None }
    }

    /// The next piece and its first line, or `None` at the end.
    pub fn step(&mut self, format: Option<MoveFormat>) -> Option<(usize, Piece)> {
        let line = self.pgn.begun_at().unwrap_or(self.cursor.line_number());
        let piece = if self.pgn.begun_at().is_some() {
            self.read_pgn(format)
        } else if self.cursor.rest().is_some() {
            self.read_piece(format)
        } else if std::mem::take(&mut self.in_array) {
            Err(ParseError::new("the JSON is cut short: its array has no ']'"))
        } else {
            return None;
        };
        self.is_lost |= self.cursor.is_overlong();
        self.has_records |= !matches!(piece, Ok(None));
        Some((line, piece))
    }

    fn read_piece(&mut self, format: Option<MoveFormat>) -> Piece {
        let rest = self.cursor.rest().unwrap_or_default();
        self.is_lost &= !rest.starts_with(['[', '{']);
        match rest.trim_start().chars().next() {
            _ if self.is_lost => self.cursor.next_line(),
            Some(mark @ (',' | ']')) if self.in_array => {
                self.in_array = mark == ',';
                self.cursor.skip_spaces();
                self.cursor.advance(1);
            }
            Some(bracket @ ('[' | '{')) => return self.read_bracketed(bracket, format),
            _ => return self.read_line(format),
        }
        Ok(None)
    }

    fn read_bracketed(&mut self, bracket: char, format: Option<MoveFormat>) -> Piece {
        self.cursor.skip_spaces();
        let inside = self.start_of_contents();
        match bracket {
            '{' if framing::starts_object(&inside) => {
                json::parse(&framing::take_value(&mut self.cursor)?, format).map(Some)
            }
            '{' => pgn::take_comment(&mut self.cursor, &mut String::new()).map(|()| None),
            _ if pgn::starts_tag(&inside) => self.read_pgn(format),
            _ if inside.starts_with('{') && !self.in_array => {
                self.in_array = true;
                self.cursor.advance(1);
                Ok(None)
            }
            _ => parse_list(&framing::take_value(&mut self.cursor)?, format).map(Some),
        }
    }

    /// The first characters after the bracket at the cursor, which may be on a later line.
    fn start_of_contents(&mut self) -> String {
        const ENOUGH: usize = 80;
        let start = |distance| {
            let line = self.cursor.peek(distance)?;
            let text = if distance == 0 { &line[1..] } else { line }.trim_start();
            (!text.is_empty()).then(|| text.chars().take(ENOUGH).collect())
        };
        (0..LOOKAHEAD).find_map(start).unwrap_or_default()
    }

    fn read_pgn(&mut self, format: Option<MoveFormat>) -> Piece {
        Ok(Some(self.pgn.read(&mut self.cursor, format)?.into()))
    }

    fn read_line(&mut self, format: Option<MoveFormat>) -> Piece {
        let text = self.cursor.rest().unwrap_or_default();
        let is_filler = line::is_filler(text.trim());
        let piece = if is_filler { Ok(None) } else { line::parse(text.trim(), format).map(Some) };
        // A header looks like a comment if its first column is called `#`, or has no name.
        let may_be_header = is_filler
            && text.trim_start_matches(['#', '%']).starts_with(SEPARATORS)
            && !text.starts_with("; ");
        if piece.is_err() || may_be_header {
            self.separator = table::separator_of(text);
            if self.separator.is_some() {
                return Ok(None);
            }
        }
        // A spreadsheet pads its title with separators. Other bad lines are reported at once,
        // since a program may be waiting for the answer before it sends more.
        let may_be_title = piece.is_err()
            && !self.has_records
            && text.contains(SEPARATORS)
            && line::is_prose(text);
        let is_header =
            |distance| self.cursor.peek(distance).and_then(table::separator_of).is_some();
        let is_title = may_be_title && (1..=LOOKAHEAD).any(is_header);
        self.cursor.next_line();
        if is_title { Ok(None) } else { piece }
    }
}

/// Reads moves in brackets, as JSON and Python write lists.
fn parse_list(text: &str, format: Option<MoveFormat>) -> Result<Entry, ParseError> {
    let mut record = Record::default();
    one_line::add_moves(&text.replace(['[', ']', '"', '\''], " "), format, &mut record)?;
    if record.moves.is_empty() && format.is_none() {
        return Err(ParseError::new("the list is empty"));
    }
    Ok(record.into())
}
