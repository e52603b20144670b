//! Finding where a JSON value ends, so that a broken one costs no other record.

use std::io::Read;

use crate::notation::ParseError;
use crate::notation::cursor::Cursor;
use crate::notation::fields::KEY_FIELDS;

const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

/// Whether the text after a `{` is that of an object, and not of a PGN comment.
///
/// Python's and JavaScript's spellings count, so that they are refused and not skipped.
pub(in crate::notation) fn starts_object(inside: &str) -> bool {
    let is_given = |key: &&str| {
        let value = inside
            .split_once(key)
            .and_then(|(_, after)| after.trim_start_matches(QUOTES).strip_prefix(':'));
        value.is_some_and(|value| {
            value.trim_start().starts_with(|char| char == '[' || QUOTES.contains(&char))
        })
    };
    if inside.starts_with(QUOTES) {
        return inside.contains(':') || !inside.contains('}');
    }
    inside.starts_with('}') || KEY_FIELDS.iter().any(is_given)
}

/// Takes the text from the bracket at the cursor to its partner.
pub(in crate::notation) fn take_value(
    cursor: &mut Cursor<impl Read>,
) -> Result<String, ParseError> {
    let (mut text, mut depth) = (String::new(), 0);
    // A value that starts on a line of its own is laid out over many. Any other is probably one
    // of a file's JSON lines, and if that is cut short, the next must not be taken as its rest.
    let is_laid_out = cursor.rest().is_some_and(|line| line.trim_end().len() == 1);
    while !cursor.has_bad_line()
        && let Some(line) = cursor.rest()
        && (text.is_empty() || is_laid_out || !line.starts_with(['{', '[']))
    {
        if let Some(length) = length_to_depth_zero(line, &mut depth) {
            text += &line[..length];
            cursor.advance(length);
            return Ok(text);
        }
        text.extend([line, "\n"]);
        cursor.next_line();
    }
    let last = cursor.line_number() - 1;
    Err(ParseError::new(format!(
        "the JSON is cut short: a bracket is still open after line {last}"
    )))
}

fn length_to_depth_zero(line: &str, depth: &mut usize) -> Option<usize> {
    for (index, byte) in outside_strings(line.as_bytes()) {
        match byte {
            b'{' | b'[' => *depth += 1,
            b'}' | b']' if *depth == 1 => return Some(index + 1),
            b'}' | b']' => *depth -= 1,
            _ => {}
        }
    }
    None
}

/// In the start of an array of objects, or a later piece of one, where the last whole object ends.
pub(in crate::notation) fn end_of_whole_objects(text: &[u8], is_within: bool) -> Option<usize> {
    let mut marks = outside_strings(text).filter(|(_, byte)| byte.is_ascii_graphic()).peekable();
    if !is_within && (marks.next()?.1, marks.peek()?.1) != (b'[', b'{') {
        return None;
    }
    let (mut depth, mut end) = (0_usize, None);
    for (index, byte) in marks {
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => end = Some(index + 1),
            _ => {}
        }
    }
    end
}

/// Each byte that is no part of a string, after its index.
pub(super) fn outside_strings(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut is_escaped) = (false, false);
    text.iter().copied().enumerate().filter(move |&(_, byte)| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            _ => return !in_string,
        }
        false
    })
}
