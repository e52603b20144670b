//! Splitting a move list into PGN's tokens.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_till, take_till1};
use nom::character::complete::{char, digit1, u8};
use nom::combinator::{consumed, opt, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::notation::{ParseError, quote};

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    /// Dots, with the digits before them if there are any.
    Number(Option<&'a str>),
    /// A move, a result, or a move number with no dot.
    Word(&'a str),
    Comment(&'a str),
    Glyph(u8),
    Open,
    Close,
}

/// Each token of `text`, with its spelling. Lists of numbers come in all kinds of brackets, so
/// `in_numbers` makes those mean nothing.
pub(super) fn tokens(
    mut text: &str,
    in_numbers: bool,
) -> impl Iterator<Item = Result<(&str, Token<'_>), ParseError>> {
    std::iter::from_fn(move || {
        let rest = std::mem::take(&mut text)
            .trim_start_matches(|char| is_gap(char) || (in_numbers && "()[]".contains(char)));
        let first = rest.chars().next()?;
        Some(match consumed(token).parse(rest) {
            Ok((after, token)) => {
                text = after;
                Ok(token)
            }
            Err(_) => Err(ParseError::new(match first {
                '{' | '}' => format!("the brace at {} has no partner", quote(rest)),
                '$' => format!("the glyph at {} is not from $0 to $255", quote(rest)),
                _ => format!("unexpected {} among the moves", quote(rest)),
            })),
        })
    })
}

fn is_gap(char: char) -> bool {
    char.is_whitespace() || char == ','
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    alt((
        delimited(char('{'), take_till(|char| char == '}'), char('}')).map(Token::Comment),
        preceded(char(';'), take_till(|char| char == '\n')).map(Token::Comment),
        preceded(char('$'), u8).map(Token::Glyph),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        terminated(opt(digit1), is_a(".…")).map(Token::Number),
        tag("*").map(Token::Word),
        take_till1(|char| is_gap(char) || "{};()[]$*".contains(char)).map(Token::Word),
    ))
    .parse(input)
}
