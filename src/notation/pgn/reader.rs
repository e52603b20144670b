//! Reading a file of games.

use std::io::{self, Read};
use std::iter::{Enumerate, Peekable};

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{anychar, char, none_of, space0};
use nom::combinator::{all_consuming, verify};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::notation::lines::Lines;
use crate::notation::{ParseError, Record, movetext};

const LONGEST_GAME: usize = 1 << 20;

fn tag_pairs(line: &str) -> IResult<&str, Vec<(&str, String)>> {
    let name = take_while1(|char: char| char.is_alphanumeric() || char == '_');
    // Windows paths are often written without escapes, so a lone backslash stands for itself.
    let escaped = preceded(char('\\'), verify(anychar, |char| "\\\"".contains(*char)));
    let text = delimited(char('"'), many0(alt((escaped, none_of("\"")))), char('"'))
        .map(String::from_iter);
    let pair =
        delimited((char('['), space0), (name, preceded(space0, text)), (space0, char(']'), space0));
    all_consuming(many1(pair)).parse(line)
}

/// The games of a file, each with the number of its first line.
///
/// A game that starts with a tag is PGN. Any other line is a game by itself, as [`Record`] reads
/// it. A bad game is passed over whole, so the next one is still read.
pub struct Games<R: Read> {
    lines: Peekable<Enumerate<Lines<R>>>,
}

impl<R: Read> Games<R> {
    /// The games in `lines`.
    pub fn new(lines: Lines<R>) -> Games<R> {
        Games { lines: lines.enumerate().peekable() }
    }

    fn read_pgn(&mut self, first: String) -> io::Result<Result<Record, ParseError>> {
        let mut game = PgnGame::default();
        game.add(Ok(first));
        while !game.has_ended
            && let Some((_, line)) = self
                .lines
                .next_if(|(_, line)| !matches!(line, Ok(Ok(text)) if game.is_followed_by(text)))
        {
            game.add(line?.map_err(|bad| ParseError::new(bad.to_string())));
        }
        Ok(game.finish())
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<(usize, Result<Record, ParseError>)>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_filler = |text: &str| text.is_empty() || text.starts_with(['#', '%']);
        let (index, line) = self.lines.find(|(_, line)| match line {
            Ok(Ok(text)) => !is_filler(text),
            Ok(Err(bad)) => !is_filler(&bad.start) || bad.start.is_empty(),
            Err(_) => true,
        })?;
        let game = line.and_then(|line| match line {
            Ok(text) if text.starts_with('[') => self.read_pgn(text),
            Ok(text) => Ok(text.parse()),
            Err(bad) => Ok(Err(ParseError::new(bad.to_string()))),
        });
        Some(game.map(|game| (index + 1, game)))
    }
}

/// A PGN game, part read.
#[derive(Default)]
struct PgnGame {
    record: Record,
    movetext: String,
    bytes: usize,
    in_comment: bool,
    has_ended: bool,
    fault: Option<ParseError>,
}

impl PgnGame {
    /// Whether `line` starts the next game, though this one has no result.
    fn is_followed_by(&self, line: &str) -> bool {
        !self.movetext.is_empty() && line.starts_with('[') && tag_pairs(line).is_ok()
    }

    fn add(&mut self, line: Result<String, ParseError>) {
        if let Err(fault) = line.and_then(|line| self.add_text(&line)) {
            self.fault.get_or_insert(fault);
        }
    }

    fn add_text(&mut self, line: &str) -> Result<(), ParseError> {
        self.bytes += line.len();
        if self.bytes > LONGEST_GAME {
            self.has_ended = true;
            return Err(ParseError::new("the game is longer than 1 MiB"));
        }
        if self.movetext.is_empty() && line.starts_with('[') {
            let (_, pairs) =
                tag_pairs(line).map_err(|_| ParseError::expected("a PGN tag", line))?;
            return pairs
                .into_iter()
                .try_for_each(|(name, value)| self.record.add_tag(name, value));
        }
        if line.is_empty() || (!self.in_comment && line.starts_with(['#', '%'])) {
            return Ok(());
        }
        self.movetext.extend([line, "\n"]);
        let mut outside = String::new();
        for char in line.chars() {
            match char {
                ';' if !self.in_comment => break,
                '{' | '}' => self.in_comment = char == '{',
                _ if !self.in_comment => outside.push(char),
                _ => {}
            }
        }
        let last_word = outside.split_whitespace().next_back();
        self.has_ended = !self.in_comment && last_word.and_then(movetext::parse_result).is_some();
        Ok(())
    }

    fn finish(mut self) -> Result<Record, ParseError> {
        self.fault.map_or(Ok(()), Err)?;
        // Some programs leave out the closing result, but one that the tags state must be there.
        let stated = self.record.result;
        if !movetext::read(&self.movetext, &mut self.record)?
            && stated.is_some()
            && !self.record.end().is_over()
        {
            return Err(ParseError::new(
                "the game is cut short: its moves do not end with a result",
            ));
        }
        Ok(self.record)
    }
}

impl Record {
    fn add_tag(&mut self, name: &str, value: String) -> Result<(), ParseError> {
        match name.to_ascii_lowercase().as_str() {
            "fen" if value.is_empty() || value == "startpos" => {}
            "fen" => self.start = value.parse::<Record>()?.end(),
            "result" => self.result = movetext::parse_result(&value).flatten(),
            "setup" => {}
            _ => self.tags.push((name.to_owned(), value)),
        }
        Ok(())
    }
}
