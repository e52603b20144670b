//! EPD: a FEN, with or without its move number, and operations such as `bm e5; id "first";`.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while};
use nom::character::complete::char;
use nom::combinator::{all_consuming, consumed, opt, rest, verify};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{Fields, NO_MOVE, ParseError, comments, quote};
use crate::game::{Position, Square};

/// The position and the operations, or `None` if `line` is not EPD.
pub(super) fn parse(line: &str) -> Option<Result<(Position, Fields), ParseError>> {
    let (after, (rows, side, third)) = (word, word, word).parse(line).ok()?;
    let is_move = |word: &str| word == NO_MOVE || word.parse::<Square>().is_ok();
    let (last, operations, has_number) = match word(after) {
        Ok((after, last)) if third.parse::<u32>().is_ok() && is_move(last) => (last, after, true),
        _ if is_move(third) => (third, after, false),
        _ => return None,
    };
    let is_fen = match word(operations) {
        Ok((_, next)) if next.eq_ignore_ascii_case("moves") || comments::starts(next) => true,
        _ => has_number && !operations.contains(';'),
    };
    let position = || format!("{rows} {side} 1 {last}").parse();
    (!is_fen).then(|| Ok((position()?, parse_operations(operations)?)))
}

fn spaces(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn word(input: &str) -> IResult<&str, &str> {
    preceded(spaces, take_till1(|char: char| char.is_whitespace() || ";\"".contains(char)))
        .parse(input)
}

/// An opcode and its operands, with the text of the whole.
type Operation<'a> = (&'a str, (&'a str, Vec<&'a str>));

fn operations(input: &str) -> IResult<&str, Vec<Operation<'_>>> {
    let gap = || take_while(|char: char| char.is_whitespace() || char == ';');
    let string = delimited((spaces, char('"')), take_till(|char| char == '"'), char('"'));
    let opcode = verify(word, |opcode: &str| opcode.starts_with(|char: char| char.is_alphabetic()));
    let operation = consumed((opcode, many0(alt((string, word)))));
    let comment = opt((char('#'), rest));
    all_consuming(delimited(gap(), many0(terminated(operation, gap())), comment)).parse(input)
}

fn parse_operations(text: &str) -> Result<Fields, ParseError> {
    let (_, operations) = operations(text).map_err(|_| {
        ParseError::expected("a list of EPD operations, such as bm e5;", text.trim())
    })?;
    let mut fields = Fields::new();
    for (spelling, (opcode, operands)) in operations {
        if spelling
            .split(|char: char| char.is_whitespace() || char == ',')
            .all(|word| word.is_empty() || word.parse::<Square>().is_ok())
        {
            let error = ParseError::expected("an EPD operation", spelling);
            return Err(error.with_advice("put the word 'moves' before moves"));
        }
        if fields.insert(opcode.to_owned(), operands.join(" ").into()).is_some() {
            return Err(ParseError::new(format!("the opcode {} is given twice", quote(opcode))));
        }
    }
    Ok(fields)
}
