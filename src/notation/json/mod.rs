//! JSON: Ninefold's own lines, any object with `fen` or `moves`, and CodinGame's replays.

pub(super) mod framing;
pub(super) mod numbers;
mod replay;

use serde_json::{Value, json};

use super::record::NAME_TAGS;
use super::text::is_command;
use super::{Entry, Fields, MoveFormat, ParseError, Record, fields, pgn, printable, results};
use crate::game::Player;

const FORMAT: &str = "ninefold-game";
const VERSION: u64 = 1;

pub(super) fn parse(text: &str, format: Option<MoveFormat>) -> Result<Entry, ParseError> {
    let mut object: Fields = serde_json::from_str(&numbers::protect(text)).map_err(|error| {
        // The place of the fault must be that in the text as it was given.
        let error = serde_json::from_str::<Fields>(text).err().unwrap_or(error);
        ParseError::new(format!("the object is not valid JSON: {error} of its text"))
    })?;
    if object.get("format").is_some_and(|name| name == FORMAT) {
        return parse_own(object);
    }
    match replay::take(&mut object) {
        Some(answers) => replay::parse(answers, object).map_err(|error| error.within("the replay")),
        None => fields::parse(object, format),
    }
}

fn parse_own(mut object: Fields) -> Result<Entry, ParseError> {
    let [_, version, tags] =
        ["format", "version", "tags"].map(|name| object.shift_remove(name).unwrap_or_default());
    if fields::number(&version) != Some(VERSION as f64) {
        let wanted = format!("version {VERSION} of {FORMAT}, which this release reads");
        return Err(ParseError::expected(&wanted, &version.to_string()));
    }
    let mut entry = fields::parse(object, None)?;
    let tags: Option<Fields> =
        serde_json::from_value(tags).map_err(|_| ParseError::new("'tags' is not an object"))?;
    for (name, value) in tags.unwrap_or_default() {
        match value.as_str() {
            Some(text) if pgn::is_plain_tag(&name) => {
                entry.record.tags.push((name, printable(text)))
            }
            _ => return Err(ParseError::expected("a tag with text for its value", &name)),
        }
    }
    Ok(entry)
}

impl Entry {
    /// The entry as one line of Ninefold's JSON.
    pub fn to_json(&self) -> String {
        let record = &self.record;
        let moves = record.moves.iter().enumerate().map(|(index, played)| {
            let mut object = json!({ "move": played.square.to_string() });
            if !played.comment.is_empty() {
                object["comment"] = played.comment.as_str().into();
            }
            self.with_move_fields(index, object)
        });
        let own = json!({
            "format": FORMAT,
            "version": VERSION,
            "fen": record.start.to_string(),
            "rules": record.tag("Rules"),
            "x": record.name_of(Player::X),
            "o": record.name_of(Player::O),
            "result": record.result.map(results::name),
            "tags": other_tags(record),
            "moves": moves.collect::<Value>(),
        });
        // What is unknown is left out, but only after its name has been kept from other fields.
        let mut object = self.with_other_fields(own.clone());
        if let Value::Object(fields) = &mut object {
            fields.retain(|name, _| !own.get(name).is_some_and(Value::is_null));
        }
        line(&object)
    }
}

/// The tags that have no field of their own. The values of a repeated one are joined.
fn other_tags(record: &Record) -> Option<Fields> {
    let has_field =
        |name: &str| NAME_TAGS.iter().chain(&["Rules"]).any(|tag| tag.eq_ignore_ascii_case(name));
    let mut tags = Fields::new();
    for (name, value) in record.tags.iter().filter(|(name, _)| !has_field(name)) {
        match tags.get_mut(name) {
            Some(Value::String(earlier)) => earlier.extend(["; ", value]),
            _ => drop(tags.insert(name.clone(), value.as_str().into())),
        }
    }
    (!tags.is_empty()).then_some(tags)
}

/// `value` on one line. JSON lets some characters stand bare that a terminal would obey.
pub(crate) fn line(value: &Value) -> String {
    let mut line = String::new();
    for char in numbers::restore(&value.to_string()).chars() {
        if is_command(char) {
            line += &format!("\\u{:04x}", u32::from(char));
        } else {
            line.push(char);
        }
    }
    line
}
