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
    let (mut in_string, mut is_escaped) = (false, false);
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => *depth += 1,
            b'}' | b']' if !in_string && *depth == 1 => return Some(index + 1),
            b'}' | b']' if !in_string => *depth -= 1,
            _ => {}
        }
    }
    None
}
