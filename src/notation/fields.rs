//! Finding the record among named values: a table's columns, an object's fields, EPD's operations.

use serde_json::Value;

use super::json::numbers;
use super::record::NAME_TAGS;
use super::{Entry, Fields, MoveFormat, ParseError, Record, one_line, printable, results, utttai};
use crate::game::Position;

/// A record needs one of these fields.
pub(super) const KEY_FIELDS: [&str; 2] = ["fen", "moves"];
/// The fields that stand for a tag.
const TAG_FIELDS: [(&str, &str); 5] = [
    ("rules", "Rules"),
    ("x", NAME_TAGS[0]),
    ("o", NAME_TAGS[1]),
    ("white", NAME_TAGS[0]),
    ("black", NAME_TAGS[1]),
];

/// Reads the game that `fen` and `moves` give.
pub(super) fn parse(mut fields: Fields, format: Option<MoveFormat>) -> Result<Entry, ParseError> {
    let given = match take(&mut fields, "fen", |_| true).map(|(_, value)| value) {
        Some(Value::String(text)) => one_line::parse(&text, format)?,
        Some(Value::Null) | None => None,
        Some(other) => return Err(ParseError::expected("a FEN", &other.to_string())),
    };
    let moves = take(&mut fields, "moves", |value| is_move_list(value, given.is_some(), format));
    let mut entry = match (moves, given) {
        (Some((name, moves)), given) => {
            let mut entry = parse_game(given, &moves, format)?;
            // Beside the `fen` of an answer, only moves from the empty board still make sense.
            if entry.record.start == Position::start() {
                entry.game_fields.insert(name, moves);
            }
            entry.take_result(&mut fields);
            entry
        }
        (None, Some(record)) => record.into(),
        (None, None) => return Err(ParseError::new("there is nothing under 'fen' or 'moves'")),
    };
    entry.add_fields(fields);
    Ok(entry)
}

impl Entry {
    /// Keeps `fields`, and reads those that stand for a tag.
    pub(super) fn add_fields(&mut self, mut fields: Fields) {
        for (field, tag) in TAG_FIELDS {
            if self.record.tag(tag).is_none()
                && let Some((name, value)) =
                    take(&mut fields, field, |value| value.is_string() || value.is_null())
            {
                if let Some(text) = value.as_str().map(str::trim).filter(|text| !text.is_empty()) {
                    self.record.set_tag(tag, printable(text));
                }
                self.game_fields.insert(name, value);
            }
        }
        self.other_fields = fields;
    }

    fn take_result(&mut self, fields: &mut Fields) {
        let parse = |value: &Value| value.as_str().and_then(results::parse);
        if let Some((name, value)) =
            take(fields, "result", |value| value.is_null() || parse(value).is_some())
        {
            self.record.result = parse(&value).or(self.record.result);
            self.game_fields.insert(name, value);
        }
    }
}

/// A number, even if it has been through a program that writes all values as text.
pub(super) fn number(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| numbers::approximate(value))
        .or_else(|| value.as_str()?.trim().parse().ok())
}

/// Removes the field `name`, in any letter case, if its value is `wanted`.
fn take(
    fields: &mut Fields,
    name: &str,
    wanted: impl Fn(&Value) -> bool,
) -> Option<(String, Value)> {
    let (key, _) =
        fields.iter().find(|(key, value)| key.eq_ignore_ascii_case(name) && wanted(value))?;
    fields.shift_remove_entry(&key.clone())
}

/// Beside a position, `moves` may also be a count, or the values that `solve` gives.
fn is_move_list(value: &Value, has_position: bool, format: Option<MoveFormat>) -> bool {
    let may_be_count = has_position && format.is_none();
    match value {
        Value::String(text) => {
            !(text.trim().is_empty() || (may_be_count && number(value).is_some()))
        }
        _ => value.is_array(),
    }
}

/// The moves follow the given position, or else lead to it. No list can do both.
fn parse_game(
    given: Option<Record>,
    moves: &Value,
    format: Option<MoveFormat>,
) -> Result<Entry, ParseError> {
    let (mut list, mut move_fields) = (String::new(), Vec::new());
    flatten(moves, &mut list, &mut move_fields)?;
    let play =
        |mut record: Record| one_line::add_moves(&list, format, &mut record).map(|()| record);
    let mut record = match given {
        None => play(Record::default()),
        Some(given) => match play(Record::default()) {
            Ok(game) if is_same(&game.end(), &given.end()) => Ok(game),
            Ok(_) => {
                play(given).map_err(|error| error.with_advice("nor do they lead to the 'fen'"))
            }
            Err(_) => play(given),
        },
    }
    .map_err(|error| error.within("'moves'"))?;
    if !move_fields.is_empty() && move_fields.len() != record.moves.len() {
        return Err(ParseError::new("'moves' must have one object for each move of the game"));
    }
    for (played, fields) in record.moves.iter_mut().zip(&mut move_fields) {
        if let Some((_, Value::String(comment))) = take(fields, "comment", Value::is_string) {
            played.comment = comment;
        }
    }
    Ok(Entry { move_fields, ..record.into() })
}

/// Some position strings do not say which move was the last.
fn is_same(left: &Position, right: &Position) -> bool {
    utttai::write(left) == utttai::write(right)
}

/// Writes the moves in `value` to `list`. A move may be an object, with its name under `move`.
fn flatten(
    value: &Value,
    list: &mut String,
    move_fields: &mut Vec<Fields>,
) -> Result<(), ParseError> {
    match value {
        Value::Array(items) => {
            return items.iter().try_for_each(|item| flatten(item, list, move_fields));
        }
        Value::Object(fields) => {
            let mut fields = fields.clone();
            let (_, name) = take(&mut fields, "move", |name| !name.is_object())
                .ok_or_else(|| ParseError::new("an object in 'moves' has no 'move'"))?;
            move_fields.push(fields);
            return flatten(&name, list, move_fields);
        }
        Value::String(text) => list.push_str(text),
        other => list.push_str(&other.to_string()),
    }
    list.push(' ');
    Ok(())
}
