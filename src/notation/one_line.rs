//! A record on one line: a move list, a link, or a position with `moves` and a list after it.

use std::str::FromStr;

use super::{MoveFormat, ParseError, Record, boardcell, comments, link, movetext, position};
use crate::game::Position;

/// Reads one line: a move list, a uttt.ai link, or a position in any notation with `moves` and a
/// list after it.
///
/// A `position` command of the protocol is read too, and a `#` after a space starts a comment.
impl FromStr for Record {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Record, ParseError> {
        match parse(line, None)? {
            Some(record) => Ok(record),
            None if line.trim().is_empty() => Ok(Record::default()),
            // A JSON object looks like a comment, and must not pass for the empty board.
            None => Err(ParseError::new("it has no position and no move outside of comments")),
        }
    }
}

/// `None` if the line names no position and has no move.
pub(super) fn parse(line: &str, format: Option<MoveFormat>) -> Result<Option<Record>, ParseError> {
    let mut rest = line.trim();
    skip_keyword(&mut rest, "position");
    let says_start = skip_keyword(&mut rest, "startpos");
    let says_fen = !says_start && skip_keyword(&mut rest, "fen");
    let (first, after_first) = split_word(rest);
    let start = if comments::starts(first) && !says_fen {
        None
    } else if link::has_shape(first) {
        rest = after_first;
        Some(link::parse(first)?)
    } else if says_fen || position::starts(first) {
        Some(parse_position(take_position(&mut rest), format)?.into())
    } else {
        None
    };
    let has_start = says_start || start.is_some();
    let mut record = start.unwrap_or_default();
    skip_keyword(&mut rest, "moves");
    add_moves(rest, format, &mut record)?;
    Ok((has_start || !record.moves.is_empty()).then_some(record))
}

/// Adds a list in which, unlike in PGN, semicolons and quotes may stand between the moves.
pub(super) fn add_moves(
    list: &str,
    format: Option<MoveFormat>,
    record: &mut Record,
) -> Result<(), ParseError> {
    // With one number gone, the rest may well spell another legal game.
    if format.is_some_and(MoveFormat::is_numeric) && has_empty_cell(list) {
        return Err(ParseError::new(
            "a number is missing between two separators, or before the first",
        ));
    }
    let (mut text, mut in_braces) = (String::new(), false);
    for (index, char) in list.char_indices() {
        let follows_space = text.is_empty() || text.ends_with(char::is_whitespace);
        match char {
            '{' | '}' => in_braces = char == '{',
            '#' if !in_braces && follows_space && comments::starts(&list[index..]) => break,
            ';' if !in_braces && is_remark(&list[index + 1..], follows_space) => {
                text += &list[index..];
                break;
            }
            _ => {}
        }
        text.push(if matches!(char, ';' | '"') && !in_braces { ' ' } else { char });
    }
    movetext::read(&text, format, record).map(drop)
}

fn has_empty_cell(list: &str) -> bool {
    let is_empty = |cell: &&str| cell.trim_matches([' ', '"', '[']).is_empty();
    // Empty cells at the end are only a spreadsheet's padding.
    [',', ';', '\t']
        .into_iter()
        .any(|separator| list.rsplit(separator).skip_while(is_empty).any(|cell| is_empty(&cell)))
}

/// Whether the text after a semicolon is surely words, and not more moves, however mistyped.
fn is_remark(text: &str, follows_space: bool) -> bool {
    let is_spaced = follows_space || text.starts_with(char::is_whitespace);
    let is_move_like = |word: &str| {
        word.contains(|char: char| char.is_ascii_digit())
            || (word.len() == 2 && word.bytes().all(|letter| matches!(letter | 0x20, b'a'..=b'i')))
    };
    let first = text.split(|char: char| !char.is_alphanumeric()).find(|word| !word.is_empty());
    is_spaced && !text.contains(';') && first.is_some_and(|word| !is_move_like(word))
}

fn parse_position(text: &str, format: Option<MoveFormat>) -> Result<Position, ParseError> {
    match (boardcell::has_shape(text), format) {
        (true, Some(MoveFormat::BoardCell)) => boardcell::parse(text),
        (true, _) => Err(ParseError::expected("a FEN", text)
            .with_advice("if its groups are boards, try --from boardcell")),
        (false, _) => text.parse(),
    }
}

/// Takes the words before `moves` or a comment.
fn take_position<'a>(rest: &mut &'a str) -> &'a str {
    let whole = *rest;
    while let (word, after) = split_word(rest)
        && !(word.is_empty() || comments::starts(word) || word.eq_ignore_ascii_case("moves"))
    {
        *rest = after;
    }
    whole[..whole.len() - rest.len()].trim_end()
}

fn skip_keyword(rest: &mut &str, keyword: &str) -> bool {
    let (word, after) = split_word(rest);
    let is_there = word.eq_ignore_ascii_case(keyword);
    if is_there {
        *rest = after;
    }
    is_there
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, after) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, after.trim_start())
}

/// The start, if it is not the empty board, and the moves.
pub(crate) fn write(record: &Record) -> String {
    let moves =
        record.squares().map(|square| square.to_string()).collect::<Vec<String>>().join(" ");
    match (record.start == Position::start(), moves.is_empty()) {
        (true, true) => "startpos".to_owned(),
        (true, false) => moves,
        (false, true) => record.start.to_string(),
        (false, false) => format!("{} moves {moves}", record.start),
    }
}
