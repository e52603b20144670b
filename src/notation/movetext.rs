//! Move lists, from bare ones to PGN's, with numbers, comments, glyphs and variations.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while};
use nom::character::complete::{char, digit1, u8};
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{ParseError, Record, quote};
use crate::game::{Outcome, Player, Square};

const RESULTS: [(&str, Option<Outcome>); 4] = [
    ("1-0", Some(Outcome::Win(Player::X))),
    ("0-1", Some(Outcome::Win(Player::O))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("*", None),
];
/// The marks that stand for glyphs 1 to 6.
const GLYPH_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

pub(super) fn result_text(result: Option<Outcome>) -> &'static str {
    RESULTS.iter().find(|(_, meaning)| *meaning == result).map_or("*", |(text, _)| text)
}

pub(super) fn parse_result(text: &str) -> Option<Option<Outcome>> {
    RESULTS.iter().find(|(known, _)| *known == text).map(|&(_, meaning)| meaning)
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Number(&'a str),
    Word(&'a str),
    Comment(&'a str),
    Glyph(u8),
    Open,
    Close,
}

fn is_gap(char: char) -> bool {
    char.is_whitespace() || char == ','
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let dots = alt((tag("…"), take_till1(|char| char != '.')));
    alt((
        delimited(char('{'), take_till(|char| char == '}'), char('}')).map(Token::Comment),
        preceded(char(';'), take_till(|char| char == '\n')).map(Token::Comment),
        preceded(char('$'), u8).map(Token::Glyph),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        terminated(opt(digit1), dots).map(|number| Token::Number(number.unwrap_or_default())),
        take_till1(|char| is_gap(char) || "{};()".contains(char)).map(Token::Word),
    ))
    .parse(input)
}

/// Adds the main line of `text` to `record`. Returns whether a result ended it.
pub(super) fn read(text: &str, record: &mut Record) -> Result<bool, ParseError> {
    let mut position = record.end();
    let (mut depth, mut ended) = (0_usize, false);
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let (after, token) = terminated(token, take_while(is_gap))
            .parse(rest)
            .map_err(|_| ParseError::new(format!("the brace at {} has no partner", quote(rest))))?;
        rest = after;
        let last = record.moves.last_mut();
        match token {
            Token::Open => depth += 1,
            Token::Close => {
                depth = depth.checked_sub(1).ok_or_else(|| ParseError::new("a ')' has no '('"))?
            }
            _ if depth > 0 => {}
            Token::Comment(text) => {
                last.into_iter().for_each(|last| append_words(&mut last.comment, text))
            }
            Token::Glyph(glyph) => last.into_iter().for_each(|last| last.glyph = Some(glyph)),
            Token::Word(word) | Token::Number(word) if ended => {
                return Err(ParseError::new(format!(
                    "unexpected {} after the result",
                    quote(word)
                )));
            }
            // The rest of a game that was wrapped onto a new line must not pass for a new game.
            Token::Number(number) if position.ply() == 0 && !matches!(number, "" | "1") => {
                return Err(ParseError::new(format!(
                    "the moves start at number {}, not 1",
                    quote(number)
                )));
            }
            Token::Number(_) => {}
            Token::Word(word) => match parse_result(word) {
                Some(result) => (record.result, ended) = (result.or(record.result), true),
                None => {
                    let (square, glyph) = parse_move(word)?;
                    position.play_given(square)?;
                    record.moves.push(super::RecordedMove { glyph, ..square.into() });
                }
            },
        }
    }
    if depth > 0 { Err(ParseError::new("a '(' has no ')'")) } else { Ok(ended) }
}

fn parse_move(word: &str) -> Result<(Square, Option<u8>), ParseError> {
    let bare = word.trim_end_matches(['!', '?', '+', '#']);
    let glyph = GLYPH_MARKS.iter().position(|&mark| mark == &word[bare.len()..]);
    Ok((if bare.is_empty() { word } else { bare }.parse()?, glyph.map(|index| index as u8 + 1)))
}

fn append_words(comment: &mut String, text: &str) {
    for word in text.split_whitespace() {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}
