//! Move lists, from bare ones to PGN's, with numbers, comments, glyphs and variations.

mod tokens;

use super::{MoveFormat, ParseError, Record, RecordedMove, quote, results};
use crate::game::Position;
use tokens::{Token, tokens};

/// The marks that stand for glyphs 1 to 6.
const GLYPH_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Adds the moves of `text` to `record`. Returns whether a result ended them.
pub(super) fn read(
    text: &str,
    format: Option<MoveFormat>,
    record: &mut Record,
) -> Result<bool, ParseError> {
    let start = record.end();
    let mut line = MainLine::new(start, format, record);
    line.read(text).map_err(|error| match likely_flags(text, start, line.plies()) {
        flags if flags.is_empty() => error,
        flags => error.with_advice(format_args!("try {}", flags.join(" or "))),
    })
}

/// The ways of reading `text` that get furthest, if that is beyond `plies`.
fn likely_flags(text: &str, start: Position, plies: usize) -> Vec<String> {
    let attempt = |format: Option<MoveFormat>| {
        let mut record = Record::from(start);
        let mut line = MainLine::new(start, format, &mut record);
        let is_whole = line.read(text).is_ok();
        // Of the notations that read all the text, none is likelier for finding more moves in it.
        (format, if is_whole && line.plies() > 0 { usize::MAX } else { line.plies() })
    };
    let attempts: Vec<_> =
        MoveFormat::ALL.map(Some).into_iter().chain([None]).map(attempt).collect();
    let furthest = attempts.iter().map(|&(_, reach)| reach).max().filter(|&reach| reach > plies);
    let flag = |&(format, _): &(Option<MoveFormat>, usize)| {
        format.map_or("without --from".to_owned(), |format| format!("--from {format}"))
    };
    attempts.iter().filter(|&&(_, reach)| Some(reach) == furthest).map(flag).collect()
}

/// A move list, part read.
struct MainLine<'a> {
    record: &'a mut Record,
    format: Option<MoveFormat>,
    first_ply: usize,
    position: Position,
    /// The first number of a move that takes two.
    half_move: Option<usize>,
    /// A number with no dot, which is only a move number if a move comes next.
    bare_number: Option<&'a str>,
    preface: String,
    has_ended: bool,
}

impl<'a> MainLine<'a> {
    fn new(position: Position, format: Option<MoveFormat>, record: &'a mut Record) -> MainLine<'a> {
        MainLine {
            record,
            format,
            first_ply: position.ply(),
            position,
            half_move: None,
            bare_number: None,
            preface: String::new(),
            has_ended: false,
        }
    }

    fn plies(&self) -> usize {
        self.position.ply() - self.first_ply
    }

    fn is_numeric(&self) -> bool {
        self.format.is_some_and(MoveFormat::is_numeric)
    }

    fn read(&mut self, text: &'a str) -> Result<bool, ParseError> {
        let mut tokens = tokens(text, self.is_numeric());
        while let Some((spelling, token)) = tokens.next().transpose()? {
            match token {
                Token::Open => self.last_move("a '('")?.variations.push(variation(&mut tokens)?),
                Token::Close => return Err(ParseError::new("a ')' has no '('")),
                Token::Comment(text) => self.add_comment(text),
                Token::Glyph(_) if self.record.moves.is_empty() => self.add_comment(spelling),
                Token::Glyph(glyph) => self.add_glyph(glyph)?,
                Token::Word(_) | Token::Number(_) if self.has_ended => {
                    let word = quote(spelling);
                    return Err(ParseError::new(format!("unexpected {word} after the result")));
                }
                Token::Number(Some(number)) => self.check_number(number)?,
                Token::Number(None) => self.bare_number = None,
                Token::Word(word) => self.add_word(word)?,
            }
        }
        if let Some(number) = self.bare_number {
            return Err(ParseError::new(format!("no move follows the number {}", quote(number))));
        }
        if let Some(half) = self.half_move {
            return Err(ParseError::new(format!("the last number, {half}, is only half a move")));
        }
        Ok(self.has_ended)
    }

    /// Programs count from the start of the game, or from the start of the record.
    fn is_move_number(&self, number: &str) -> bool {
        let counts = [self.position.ply(), self.plies() + self.first_ply % 2];
        counts.iter().any(|plies| number.parse() == Ok(plies / 2 + 1))
    }

    /// Many files are numbered carelessly, so a number is only checked where it may be more.
    fn check_number(&self, number: &str) -> Result<(), ParseError> {
        if self.is_move_number(number) {
            Ok(())
        } else if self.position.ply() == 0 {
            // The rest of a game that was wrapped onto a new line must not pass for a new game.
            Err(ParseError::new(format!("the moves start at number {}, not 1", quote(number))))
        } else if self.is_numeric() {
            Err(ParseError::expected("the number of the next move", number))
        } else {
            Ok(())
        }
    }

    fn add_word(&mut self, word: &'a str) -> Result<(), ParseError> {
        let follows_number = self.bare_number.take().is_some();
        if let Some(result) = results::parse_marker(word) {
            if let Some(stated) =
                self.record.result.filter(|&stated| result.is_some_and(|result| result != stated))
            {
                let stated = results::marker(Some(stated));
                return Err(ParseError::new(format!(
                    "the result is given as {stated} and as {word}"
                )));
            }
            (self.record.result, self.has_ended) = (result.or(self.record.result), true);
            return Ok(());
        }
        if !follows_number && !self.is_numeric() && self.is_move_number(word) {
            self.bare_number = Some(word);
            return Ok(());
        }
        let bare = word.trim_end_matches(['!', '?', '+', '#']);
        let marks = word[bare.len()..].trim_matches(['+', '#']);
        let glyph = GLYPH_MARKS.iter().position(|&mark| mark == marks);
        match (bare, glyph) {
            ("", Some(_)) => {}
            ("", None) => self.add_move(word)?,
            _ => self.add_move(bare)?,
        }
        glyph.map_or(Ok(()), |index| self.add_glyph(index as u8 + 1))
    }

    fn add_move(&mut self, word: &str) -> Result<(), ParseError> {
        let square = match self.format {
            Some(format) => format.read(word, &self.position, &mut self.half_move)?,
            None => Some(word.parse()?),
        };
        let Some(square) = square else { return Ok(()) };
        self.position.play_given(square).map_err(|error| match self.format {
            Some(_) => error.within(format_args!("move {}, at {}", self.plies() + 1, quote(word))),
            None => error,
        })?;
        let preface = std::mem::take(&mut self.preface);
        self.record.moves.push(RecordedMove { preface, ..RecordedMove::new(square) });
        Ok(())
    }

    fn add_glyph(&mut self, glyph: u8) -> Result<(), ParseError> {
        let last = self.last_move("an annotation")?;
        match last.glyph {
            Some(_) => last.more_glyphs.push(glyph),
            None => last.glyph = Some(glyph),
        }
        Ok(())
    }

    fn add_comment(&mut self, text: &str) {
        let last = self.record.moves.last_mut();
        append_words(last.map_or(&mut self.preface, |last| &mut last.comment), text);
    }

    fn last_move(&mut self, follower: &str) -> Result<&mut RecordedMove, ParseError> {
        let last = self.record.moves.last_mut();
        last.ok_or_else(|| ParseError::new(format!("{follower} comes before any move")))
    }
}

/// The text of a variation whose `(` has been read, on one line.
fn variation<'a>(
    tokens: impl Iterator<Item = Result<(&'a str, Token<'a>), ParseError>>,
) -> Result<String, ParseError> {
    let (mut text, mut depth) = (String::from("("), 1_usize);
    for token in tokens {
        let (spelling, token) = token?;
        if !text.ends_with('(') && !matches!(token, Token::Close) {
            text.push(' ');
        }
        match token {
            Token::Comment(comment) => text += &braced(comment),
            _ => text += spelling,
        }
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(text),
            Token::Close => depth -= 1,
            _ => {}
        }
    }
    Err(ParseError::new("a '(' has no ')'"))
}

/// A comment as PGN has it. It cannot hold braces of its own.
pub(super) fn braced(comment: &str) -> String {
    let mut words = String::new();
    append_words(&mut words, comment);
    format!("{{{}}}", words.replace('{', "(").replace('}', ")"))
}

fn append_words(comment: &mut String, text: &str) {
    for word in text.split_whitespace() {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}
