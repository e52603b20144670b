//! A place in the input, for readers whose records start and end anywhere in a line.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::ParseError;
use super::lines::{BadLine, Lines, RECORD_LIMIT};

/// It reads no line before that is asked for, so each record of a pipe is answered as it comes.
///
/// A failure to read, or a record past the limit, looks like the end of the input. That way a
/// reader need not check for either, and [`Cursor::end_record`] reports them.
pub(super) struct Cursor<R> {
    lines: Lines<R>,
    /// The current line, and any after it that have been looked at. Each says whether the next
    /// is another piece of the same line.
    ahead: VecDeque<(Result<String, BadLine>, bool)>,
    line_number: usize,
    column: usize,
    record_bytes: usize,
    bad_line: Option<BadLine>,
    failure: Option<io::Error>,
    has_ended: bool,
}

impl<R: Read> Cursor<R> {
    pub fn new(lines: Lines<R>) -> Cursor<R> {
        Cursor {
            lines,
            ahead: VecDeque::new(),
            line_number: 1,
            column: 0,
            record_bytes: 0,
            bad_line: None,
            failure: None,
            has_ended: false,
        }
    }

    pub fn line_number(&self) -> usize {
        self.line_number
    }

    pub fn is_at_line_start(&self) -> bool {
        self.column == 0
    }

    /// What is left of the current line.
    pub fn rest(&mut self) -> Option<&str> {
        self.peek(0)
    }

    /// The line that is `distance` below the current one. Of a bad line, only its start is seen.
    pub fn peek(&mut self, distance: usize) -> Option<&str> {
        if self.is_overlong() {
            return None;
        }
        while self.ahead.len() <= distance && !self.has_ended {
            match self.lines.read_untrimmed() {
                Ok(Some(line)) => {
                    let line = line.map(str::to_owned);
                    self.ahead.push_back((line, self.lines.is_split()));
                }
                Ok(None) => self.has_ended = true,
                Err(failure) => (self.failure, self.has_ended) = (Some(failure), true),
            }
        }
        let line = self.ahead.get(distance)?.0.as_ref().unwrap_or_else(|bad| &bad.start);
        Some(if distance == 0 { &line[self.column..] } else { line })
    }

    pub fn advance(&mut self, bytes: usize) {
        self.column += bytes;
        self.record_bytes += bytes;
    }

    /// Passes over white space within the line.
    pub fn skip_spaces(&mut self) {
        let spaces = self.rest().map_or(0, |rest| rest.len() - rest.trim_start().len());
        self.advance(spaces);
    }

    pub fn next_line(&mut self) {
        let Some((line, is_split)) = self.ahead.pop_front() else { return };
        match line {
            Ok(line) => self.record_bytes += line.len() - self.column + "\n".len(),
            Err(bad) => drop(self.bad_line.get_or_insert(bad)),
        }
        (self.line_number, self.column) = (self.line_number + usize::from(!is_split), 0);
    }

    /// Whether this record has taken in a line that could not be read.
    pub fn has_bad_line(&self) -> bool {
        self.bad_line.is_some()
    }

    pub fn is_overlong(&self) -> bool {
        self.record_bytes > RECORD_LIMIT.bytes + "\n".len()
    }

    /// Says what went wrong beneath the reader since the last call.
    pub fn end_record(&mut self) -> io::Result<Option<ParseError>> {
        let is_overlong = self.is_overlong();
        self.record_bytes = 0;
        if let Some(failure) = self.failure.take_if(|_| self.ahead.is_empty()) {
            return Err(failure);
        }
        let overlong = is_overlong.then(|| format!("the record {}", RECORD_LIMIT.complaint));
        Ok(self.bad_line.take().map(|bad| bad.to_string()).or(overlong).map(ParseError::new))
    }
}
