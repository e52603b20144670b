//! Tag pairs, and what they say about a record.

use std::io::Read;

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, multispace0, none_of, one_of};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::game::Position;
use crate::notation::cursor::Cursor;
use crate::notation::record::NAME_TAGS;
use crate::notation::{ParseError, Record, boardcell, printable, results};

/// The standard's Seven Tag Roster, in its order, with the value of each that means "unknown".
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
/// A tag pair has four tokens, and each may stand on a line of its own.
const MOST_LINES: usize = 4;

pub(super) struct Tag {
    pub name: String,
    pub value: String,
}

/// Whether the text after a `[` is meant as a tag, and not as a list.
pub(in crate::notation) fn starts_tag(inside: &str) -> bool {
    let inside = inside.trim_start();
    inside.starts_with(char::is_alphabetic) || (name, multispace0, char('"')).parse(inside).is_ok()
}

/// Whether `name` may stand in a record's list of tags.
pub(in crate::notation) fn is_plain_tag(name: &str) -> bool {
    let has_field =
        ["FEN", "Position", "SetUp", "Result"].iter().any(|tag| tag.eq_ignore_ascii_case(name));
    !has_field && matches!(self::name(name), Ok(("", _)))
}

fn name(input: &str) -> IResult<&str, &str> {
    take_while1(|char: char| char.is_alphanumeric() || char == '_').parse(input)
}

pub(super) fn pair(input: &str) -> IResult<&str, Tag> {
    // Windows paths are often written without escapes, so a lone backslash stands for itself.
    let letter = alt((preceded(char('\\'), one_of("\\\"")), none_of("\"\n")));
    let value = delimited(char('"'), many0(letter), char('"')).map(String::from_iter);
    delimited(
        (char('['), multispace0),
        (name, preceded(multispace0, value)),
        (multispace0, char(']')),
    )
    .map(|(name, value)| Tag { name: name.to_owned(), value: printable(&value) })
    .parse(input)
}

/// Takes the tag at the cursor. A bad one costs the rest of its line.
pub(super) fn take(cursor: &mut Cursor<impl Read>) -> Result<Tag, ParseError> {
    let first = cursor.rest().unwrap_or_default();
    if let Ok((after, tag)) = pair(first) {
        let length = first.len() - after.len();
        cursor.advance(length);
        return Ok(tag);
    }
    let error = ParseError::expected("a PGN tag", first.trim_end());
    let mut text = first.to_owned();
    for distance in 1..MOST_LINES {
        let Some(line) = (!text.trim_end().ends_with(']')).then(|| cursor.peek(distance)).flatten()
        else {
            break;
        };
        text.extend(["\n", line]);
        if let Ok((after, tag)) = pair(&text) {
            let length = line.len() - after.len();
            (0..distance).for_each(|_| cursor.next_line());
            cursor.advance(length);
            return Ok(tag);
        }
    }
    cursor.next_line();
    Err(error)
}

/// A record with no moves yet.
pub(super) fn into_record(tags: impl Iterator<Item = Tag>) -> Result<Record, ParseError> {
    let (mut record, mut start, mut is_set_up) = (Record::default(), None, false);
    for Tag { name, value } in tags {
        match name.to_ascii_lowercase().as_str() {
            "fen" | "position" => {
                let position = parse_start(value.trim())
                    .map_err(|error| error.within(format_args!("the {name} tag")))?;
                if start.replace(position).is_some_and(|other| other != position) {
                    return Err(ParseError::new("the FEN and Position tags disagree"));
                }
            }
            "result" if matches!(value.trim(), "" | "?" | "*") => {}
            "result" => {
                let wanted = "a result (1-0, 0-1, 1/2-1/2 or *)";
                record.result = Some(
                    results::parse(value.trim())
                        .ok_or_else(|| ParseError::expected(wanted, &value))?,
                );
            }
            "setup" => is_set_up = value == "1",
            _ => record.tags.push((name, value)),
        }
    }
    if is_set_up && start.is_none() {
        return Err(ParseError::new("the SetUp tag promises a FEN tag, and there is none"));
    }
    record.start = start.unwrap_or_default();
    for (side, usual) in ["X", "O"].into_iter().zip(NAME_TAGS) {
        if record.tag(usual).is_none()
            && let Some((name, _)) =
                record.tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(side))
        {
            usual.clone_into(name);
        }
    }
    Ok(record)
}

fn parse_start(text: &str) -> Result<Position, ParseError> {
    if boardcell::has_shape(text) {
        boardcell::parse(text)
    } else {
        Ok(text.parse::<Record>()?.end())
    }
}
