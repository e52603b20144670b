//! Finding where a comment or a game's moves end, so that a broken game costs no other.

use std::io::Read;

use super::tags;
use crate::notation::cursor::Cursor;
use crate::notation::{ParseError, results};

/// How many lines are searched for the end of a comment that seems to hold a tag.
const LOOKAHEAD: usize = 32;

/// Takes the comment that starts with the `{` at the cursor, and adds it to `text`.
pub(in crate::notation) fn take_comment(
    cursor: &mut Cursor<impl Read>,
    text: &mut String,
) -> Result<(), ParseError> {
    let first = cursor.line_number();
    while !starts_next_game(cursor)
        && let Some(line) = cursor.rest()
    {
        if let Some(brace) = line.find('}') {
            *text += &line[..=brace];
            cursor.advance(brace + 1);
            return Ok(());
        }
        text.extend([line, "\n"]);
        cursor.next_line();
    }
    let last = cursor.line_number() - 1;
    Err(ParseError::new(format!("the '{{' on line {first} is not closed by line {last}")))
}

/// A comment may quote a tag, but then its own `}` is the next brace.
fn starts_next_game(cursor: &mut Cursor<impl Read>) -> bool {
    let is_tag = cursor.rest().is_some_and(|line| tags::pair(line.trim_start()).is_ok());
    let mut next_brace = || {
        (0..LOOKAHEAD)
            .find_map(|distance| cursor.peek(distance)?.chars().find(|char| "{}".contains(*char)))
    };
    is_tag && next_brace() != Some('}')
}

/// Whether the line at the cursor is for other programs: PGN's `%` escape, or a `#` comment.
pub(super) fn is_escaped(cursor: &mut Cursor<impl Read>) -> bool {
    cursor.is_at_line_start()
        && cursor.rest().is_some_and(|line| line.trim_start().starts_with(['%', '#']))
}

/// Adds the moves to `text`, up to the end of the line that has the result, or to the next tag.
pub(super) fn take_movetext(
    cursor: &mut Cursor<impl Read>,
    text: &mut String,
) -> Result<(), ParseError> {
    let (mut depth, mut has_result) = (0_isize, false);
    loop {
        if is_escaped(cursor) {
            cursor.next_line();
            continue;
        }
        let Some(line) = cursor.rest() else { return Ok(()) };
        let (moves, after) = line.split_at(length_of_moves(line));
        depth += moves.matches('(').count() as isize - moves.matches(')').count() as isize;
        if !moves.trim().is_empty() {
            has_result = depth <= 0 && results::ends_with_marker(moves.trim_end());
        }
        *text += moves;
        let length = moves.len();
        match after.chars().next() {
            Some('[') => {
                cursor.advance(length);
                return Ok(());
            }
            Some('{') => {
                cursor.advance(length);
                take_comment(cursor, text)?;
            }
            _ => {
                text.extend([after, "\n"]);
                cursor.next_line();
                if has_result {
                    return Ok(());
                }
            }
        }
    }
}

/// How much of `line` comes before a comment or a tag.
fn length_of_moves(line: &str) -> usize {
    let is_end = |&(index, mark): &(usize, &str)| {
        let inside = &line[index + 1..];
        mark != "[" || inside.trim_start().is_empty() || tags::starts_tag(inside)
    };
    line.match_indices(['{', ';', '[']).find(is_end).map_or(line.len(), |(index, _)| index)
}
