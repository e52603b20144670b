//! From a line to a command.

use std::str::FromStr;
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, map_res, not, opt, recognize, rest, success, value, verify};
use nom::error::{ErrorKind, FromExternalError};
use nom::multi::{many0, many0_count};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::command::{Command, Game, Intent, Query};
use super::flavour::Flavour;
use super::go::Go;
use crate::engine::Setting;
use crate::game::{Position, Square};
use crate::notation::lines::BadLine;
use crate::notation::{ParseError, quote};

/// An error has a cause once the parser is sure what the line was meant to be.
struct Fault(Option<ParseError>);

impl nom::error::ParseError<&str> for Fault {
    fn from_error_kind(_: &str, _: ErrorKind) -> Fault {
        Fault(None)
    }

    fn append(_: &str, _: ErrorKind, other: Fault) -> Fault {
        other
    }
}

impl FromExternalError<&str, ParseError> for Fault {
    fn from_external_error(_: &str, _: ErrorKind, cause: ParseError) -> Fault {
        Fault(Some(cause))
    }
}

type Parsed<'a, T> = IResult<&'a str, T, Fault>;

/// Lets `?` end the parse with a cause.
impl From<ParseError> for nom::Err<Fault> {
    fn from(cause: ParseError) -> nom::Err<Fault> {
        nom::Err::Failure(Fault(Some(cause)))
    }
}

pub(crate) fn parse(line: Result<&str, &BadLine>) -> Command {
    let text = match line {
        Ok(text) => text,
        Err(bad) => return Command::Rejected(intent(&bad.start), ParseError::new(bad.to_string())),
    };
    let cause = match (command, end).parse(text) {
        Ok((_, (command, ()))) => return command,
        Err(nom::Err::Failure(Fault(Some(cause)))) => cause,
        Err(_) => {
            ParseError::new(format!("unknown command {}; try 'help'", quote(next_word(text))))
        }
    };
    let intent = match plain(text) {
        Ok((_, command)) => Intent::Plain(Box::new(command)),
        Err(_) => intent(text),
    };
    Command::Rejected(intent, cause)
}

fn intent(line: &str) -> Intent {
    let mut intent = alt((
        value(Intent::SetPosition, alt((keyword("position"), keyword("moves")))),
        value(Intent::Search, (keyword("go"), not(keyword("perft")))),
    ));
    intent.parse(line).map_or(Intent::Other, |(_, intent)| intent)
}

fn command(input: &str) -> Parsed<'_, Command> {
    alt((
        preceded(keyword("position"), position).map(Command::Position),
        preceded((keyword("go"), keyword("perft")), count("perft")).map(Command::Perft),
        preceded(keyword("go"), go).map(|go| Command::Go(Box::new(go))),
        preceded(keyword("moves"), moves).map(Command::Moves),
        preceded((keyword("query"), keyword("facts")), alt((parsed_word, expected("a move"))))
            .map(Command::Facts),
        preceded(keyword("query"), query).map(Command::Query),
        preceded(keyword("setoption"), set_option).map(Command::SetOption),
        preceded(keyword("review"), opt(preceded(keyword("nodes"), large_count("nodes"))))
            .map(Command::Review),
        preceded(keyword("debug"), switch).map(Command::Debug),
        preceded(keyword("bench"), opt(parsed_word)).map(Command::Bench),
        plain,
    ))
    .parse(input)
}

/// A command that is one word.
fn plain(input: &str) -> Parsed<'_, Command> {
    alt((
        value(Command::Handshake(Flavour::Ugi), keyword("ugi")),
        value(Command::Handshake(Flavour::Uci), keyword("uci")),
        value(Command::IsReady, keyword("isready")),
        value(Command::NewGame, alt((keyword("uginewgame"), keyword("ucinewgame")))),
        value(Command::Diagram, keyword("d")),
        value(Command::Eval, keyword("eval")),
        value(Command::Help, keyword("help")),
        value(Command::Stop, keyword("stop")),
        value(Command::PonderHit, keyword("ponderhit")),
        value(Command::Wait, keyword("wait")),
        value(Command::Quit, keyword("quit")),
    ))
    .parse(input)
}

fn position(input: &str) -> Parsed<'_, Game> {
    let (input, fen) = alt((
        value(None, keyword("startpos")),
        preceded(keyword("fen"), words_before("moves")).map(Some),
        expected("'startpos' or 'fen'"),
    ))
    .parse(input)?;
    let start = fen.map_or(Ok(Position::start()), str::parse)?;
    let (input, played) = opt(preceded(keyword("moves"), moves)).parse(input)?;
    Ok((input, Game::new(start).extended(&played.unwrap_or_default())?))
}

fn moves(input: &str) -> Parsed<'_, Vec<Square>> {
    let (input, mut squares) = many0(parsed_word).parse(input)?;
    // No game is this long, so the same move is illegal, and a queued command stays small.
    squares.truncate(82);
    squares.shrink_to_fit();
    Ok((input, squares))
}

fn go(mut input: &str) -> Parsed<'_, Go> {
    const MOST_SKIPPED_WORDS_NAMED: usize = 4;
    let mut go = Go::default();
    while let Ok((after, name)) = word(input) {
        input = after;
        match name.to_ascii_lowercase().as_str() {
            "depth" => go.depth = Some(take(&mut input, count(name))?),
            "nodes" => go.nodes = Some(take(&mut input, large_count(name))?),
            "mate" => go.mate = Some(take(&mut input, count(name))?),
            "movestogo" => go.moves_to_go = Some(take(&mut input, count(name))?),
            "movetime" => go.move_time = Some(take(&mut input, millis(name))?),
            "p1time" | "wtime" => go.times[0] = Some(take(&mut input, millis(name))?),
            "p2time" | "btime" => go.times[1] = Some(take(&mut input, millis(name))?),
            "p1inc" | "winc" => go.increments[0] = Some(take(&mut input, millis(name))?),
            "p2inc" | "binc" => go.increments[1] = Some(take(&mut input, millis(name))?),
            "searchmoves" => {
                go.search_moves.extend(take(&mut input, many0(map_res(word, Square::from_str)))?);
                go.search_moves.sort();
                go.search_moves.dedup();
                go.search_moves.shrink_to_fit();
            }
            "solve" => go.solve = true,
            "ponder" => go.ponder = true,
            "infinite" => go.infinite = true,
            _ if go.skipped.len() < MOST_SKIPPED_WORDS_NAMED => go.skipped.push(quote(name)),
            _ => {}
        }
    }
    Ok((input, go))
}

fn query(input: &str) -> Parsed<'_, Query> {
    alt((
        value(Query::P1Turn, keyword("p1turn")),
        value(Query::GameOver, keyword("gameover")),
        value(Query::Result, keyword("result")),
        value(Query::Legal, keyword("legal")),
        value(Query::Fen, keyword("fen")),
        value(Query::Boards, keyword("boards")),
        value(Query::Openings, keyword("openings")),
        expected("a query (p1turn, gameover, result, legal, fen, boards, openings or facts)"),
    ))
    .parse(input)
}

fn set_option(input: &str) -> Parsed<'_, Setting> {
    let name = preceded(alt((keyword("name"), expected("'name'"))), words_before("value"));
    let text = alt((preceded(keyword("value"), rest), success("")));
    let (input, (name, text)) = (name, text).parse(input)?;
    Ok((input, Setting::parse(name.trim(), text.trim())?))
}

fn switch(input: &str) -> Parsed<'_, bool> {
    alt((value(true, keyword("on")), value(false, keyword("off")), expected("'on' or 'off'")))
        .parse(input)
}

fn end(input: &str) -> Parsed<'_, ()> {
    match next_word(input) {
        "" => Ok(("", ())),
        extra => {
            Err(ParseError::new(format!("unexpected {} at the end of the command", quote(extra))))?
        }
    }
}

/// A time. A negative one means that none is left.
fn millis<'a>(name: &str) -> impl Fn(&'a str) -> Parsed<'a, Duration> {
    move |input| match integer(input) {
        Some((input, (negative, size))) => {
            Ok((input, Duration::from_millis(if negative { 0 } else { size })))
        }
        None => expected(&format!("a time in milliseconds for '{name}'"))(input),
    }
}

fn large_count<'a>(name: &str) -> impl Fn(&'a str) -> Parsed<'a, u64> {
    move |input| match integer(input) {
        Some((input, (false, size))) => Ok((input, size)),
        _ => expected(&format!("a whole number from 0 up for '{name}'"))(input),
    }
}

fn count<'a>(name: &str) -> impl Parser<&'a str, Output = u32, Error = Fault> {
    large_count(name).map(|count| count.try_into().unwrap_or(u32::MAX))
}

/// The next word as whether it is negative and its size. A size too large to hold saturates.
fn integer(input: &str) -> Option<(&str, (bool, u64))> {
    let (input, text) = word(input).ok()?;
    let parsed: Parsed<'_, (Option<char>, &str)> =
        all_consuming((opt(one_of("+-")), digit1)).parse(text);
    let (_, (sign, digits)) = parsed.ok()?;
    Some((input, (sign == Some('-'), digits.parse().unwrap_or(u64::MAX))))
}

/// Runs `parser` and moves `input` past what it read.
fn take<'a, P: Parser<&'a str, Error = Fault>>(
    input: &mut &'a str,
    mut parser: P,
) -> Result<P::Output, nom::Err<Fault>> {
    let (after, output) = parser.parse(input)?;
    *input = after;
    Ok(output)
}

/// The next word, which must be a `T` if it is there at all.
fn parsed_word<T: FromStr<Err = ParseError>>(input: &str) -> Parsed<'_, T> {
    let (input, text) = word(input)?;
    Ok((input, text.parse()?))
}

fn expected<'a, T>(wanted: &str) -> impl Fn(&'a str) -> Parsed<'a, T> {
    move |input| Err(ParseError::expected(wanted, next_word(input)))?
}

fn words_before<'a>(stop: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Fault> {
    recognize(many0_count(preceded(not(keyword(stop)), word)))
}

fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Fault> {
    verify(word, move |text: &str| text.eq_ignore_ascii_case(name))
}

fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

fn next_word(input: &str) -> &str {
    word(input).map_or("", |(_, text)| text)
}
