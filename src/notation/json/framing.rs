//! Finding where a JSON value ends, so that a broken one costs no other record.

use std::io::Read;

use crate::notation::ParseError;
use crate::notation::cursor::Cursor;

/// Whether the text after a `{` is that of an object, and not of a PGN comment.
///
/// Single quotes count, so that Python's spelling of an object is refused and not skipped.
pub(in crate::notation) fn starts_object(inside: &str) -> bool {
    let Some(name) = inside.strip_prefix(['"', '\'']) else { return inside.starts_with('}') };
    let after = name.split_once(&inside[..1]).map_or("", |(_, after)| after.trim_start());
    after.is_empty() || after.starts_with(':')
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
