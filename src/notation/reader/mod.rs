//! Reading a stream of records in any format.

mod line;
mod mixed;

use std::io::{self, Read};

use super::cursor::Cursor;
use super::lines::Lines;
use super::table::Table;
use super::{Entry, MoveFormat, ParseError};
use mixed::{Mixed, Piece};

/// The games and positions of a file, each with its first line, and its other columns or fields.
///
/// A bad record is passed over whole, so the next one is still read.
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
        let mixed = Mixed::new(Cursor::new(lines));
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
                (Ok(Some(fault)), Some((line, _))) => {
                    return Some(Ok((
                        line,
                        Err(match input {
                            Input::Mixed(mixed) if mixed.is_lost => fault.with_advice(
                                "reading goes on at the next line that starts with [ or {",
                            ),
                            _ => fault,
                        }),
                    )));
                }
                (Ok(None), Some((line, entry))) => {
                    if let Some(entry) = entry.transpose() {
                        return Some(Ok((line, entry)));
                    }
                }
            }
        }
    }
}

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
