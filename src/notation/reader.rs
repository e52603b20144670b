//! Reading a stream of records in any format. Each is told from the others by how it starts.

use std::io::{self, Read};

use super::cursor::Cursor;
use super::json::framing;
use super::lines::{Lines, read_text};
use super::table::{self, SEPARATORS, Table};
use super::{Entry, MoveFormat, ParseError, Record, epd, json, one_line, pgn, position};

/// How many lines are searched for a table's header below its title, or for a bracket's contents.
const LOOKAHEAD: usize = 8;

/// The records of a user's file, each with the number of its first line.
///
/// `from` is the notation of its moves, if they are not squares from `a1` to `i9`.
pub fn read_records<R: Read>(file: R, from: Option<MoveFormat>) -> Games<impl Read> {
    Games(Entries::new(read_text(file), from))
}

/// The games and positions of a file in any format, each with the number of its first line.
///
/// A bad record is passed over whole, so the next one is still read.
pub struct Games<R>(Entries<R>);

impl<R: Read> Games<R> {
    /// The records in `lines`, whose moves are squares from `a1` to `i9`.
    #[cfg(feature = "unstable")]
    pub fn new(lines: Lines<R>) -> Games<R> {
        Games(Entries::new(lines, None))
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<(usize, Result<Record, ParseError>)>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|(line, entry)| (line, entry.map(|entry| entry.record))))
    }
}

/// Like [`Games`], but each record keeps the columns or fields that came with it.
pub struct Entries<R> {
    /// `None` only while a table takes over the cursor.
    input: Option<Input<R>>,
    format: Option<MoveFormat>,
}

enum Input<R> {
    Mixed(Box<Mixed<R>>),
    /// A table lasts to the end of the input.
    Table(Box<Table<R>>),
}

impl<R: Read> Entries<R> {
    /// The entries in `lines`, whose moves are written in `format`.
    pub fn new(lines: Lines<R>, format: Option<MoveFormat>) -> Entries<R> {
        let mixed = Mixed {
            cursor: Cursor::new(lines),
            pgn: pgn::Reader::default(),
            in_array: false,
            is_lost: false,
            has_records: false,
            separator: None,
        };
        Entries { input: Some(Input::Mixed(Box::new(mixed))), format }
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = io::Result<(usize, Result<Entry, ParseError>)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.input = self.input.take().map(Input::or_table);
            let input = self.input.as_mut()?;
            let step = input.step(self.format);
            match (input.cursor().end_record(), step) {
                (Err(failure), _) => return Some(Err(failure)),
                (_, None) => return None,
                (Ok(Some(fault)), Some((line, _))) => return Some(Ok((line, Err(fault)))),
                (Ok(None), Some((line, entry))) => {
                    if let Some(entry) = entry.transpose() {
                        return Some(Ok((line, entry)));
                    }
                }
            }
        }
    }
}

/// What a piece of the input held. `None` is for comments, headers and the like.
type Piece = Result<Option<Entry>, ParseError>;

impl<R: Read> Input<R> {
    fn or_table(self) -> Input<R> {
        let Input::Mixed(mixed) = self else { return self };
        match mixed.separator {
            Some(separator) => Input::Table(Box::new(Table::new(mixed.cursor, separator))),
            None => Input::Mixed(mixed),
        }
    }

    fn cursor(&mut self) -> &mut Cursor<R> {
        match self {
            Input::Mixed(mixed) => &mut mixed.cursor,
            Input::Table(table) => table.cursor(),
        }
    }

    /// The next piece and its first line, or `None` at the end.
    fn step(&mut self, format: Option<MoveFormat>) -> Option<(usize, Piece)> {
        match self {
            Input::Mixed(mixed) => mixed.step(format),
            Input::Table(table) => {
                table.cursor().rest()?;
                Some((table.cursor().line_number(), table.read(format)))
            }
        }
    }
}

/// Input in which each record may have another format.
struct Mixed<R> {
    cursor: Cursor<R>,
    pgn: pgn::Reader,
    /// Whether the cursor is among the objects of a JSON array.
    in_array: bool,
    /// Whether the cursor is in the rest of a record that was too long.
    is_lost: bool,
    has_records: bool,
    /// Set when the cursor has reached the header of a table.
    separator: Option<char>,
}

impl<R: Read> Mixed<R> {
    fn step(&mut self, format: Option<MoveFormat>) -> Option<(usize, Piece)> {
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
        let line = self.cursor.rest().unwrap_or_default();
        let is_filler = is_filler(line.trim());
        let piece = if is_filler { Ok(None) } else { parse_line(line.trim(), format).map(Some) };
        // A header may look like a comment, if its first column is called `#` or nothing.
        let is_prose = is_filler && line.trim_start().chars().nth(1).is_none_or(|next| next == ' ');
        if !is_prose && !matches!(piece, Ok(Some(_))) {
            self.separator = table::separator_of(line);
            if self.separator.is_some() {
                return Ok(None);
            }
        }
        // A spreadsheet pads its title with separators. Nothing else is worth waiting for more input.
        let may_be_title =
            piece.is_err() && !self.has_records && is_words(line) && line.contains(SEPARATORS);
        let is_title = may_be_title
            && (1..=LOOKAHEAD)
                .any(|distance| self.cursor.peek(distance).and_then(table::separator_of).is_some());
        self.cursor.next_line();
        if is_title { Ok(None) } else { piece }
    }
}

/// Whether `line` is empty, a comment, a Markdown fence, or Excel's note of the separator.
fn is_filler(line: &str) -> bool {
    line.chars().all(|char| char == ' ' || SEPARATORS.contains(&char))
        || line.starts_with(['#', '%', ';'])
        || line.starts_with("```")
        || (line.starts_with("sep=") && line.len() <= "sep=,".len())
}

/// Whether `line` starts with a word that is no part of any notation.
fn is_words(line: &str) -> bool {
    let line = line.trim_start_matches(|char: char| !char.is_alphanumeric());
    let first = line.split(|char: char| !char.is_alphanumeric()).next().unwrap_or_default();
    let is_keyword = ["position", "startpos", "fen", "moves"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(first));
    first.chars().count() > 2
        && first.chars().all(char::is_alphabetic)
        && !is_keyword
        && !line.split_whitespace().next().is_some_and(position::starts_with)
}

fn parse_line(line: &str, format: Option<MoveFormat>) -> Result<Entry, ParseError> {
    // A spreadsheet may save a lone column in quotes, and with empty cells after it.
    let cell = line.trim_end_matches([',', ' ', '\t']);
    let cell = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
    let starts_with_position = cell.split_whitespace().next().is_some_and(position::starts_with);
    if let Some(epd) = starts_with_position.then(|| epd::parse(cell)).flatten() {
        let (position, fields) = epd?;
        let mut entry = Entry::from(Record::from(position));
        entry.add_fields(fields);
        return Ok(entry);
    }
    match one_line::parse(cell, format) {
        Ok(Some(record)) => Ok(record.into()),
        Ok(None) => Err(ParseError::expected("a move or a position", line)),
        Err(error) if is_words(cell) => {
            Err(error.with_advice("a title needs a # before it, and a table a 'fen' column"))
        }
        Err(error) if starts_with_position && cell.contains([',', '\t']) => {
            Err(error.with_advice("a table needs a header with a 'fen' column"))
        }
        Err(error) => Err(error),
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
