//! JSON: Ninefold's own lines, any object with `fen` or `moves`, and CodinGame's replays.

pub(super) mod framing;
mod replay;

use serde_json::{Value, json};

use super::entry::merge;
use super::record::NAME_TAGS;
use super::text::is_command;
use super::{Entry, Fields, MoveFormat, ParseError, Record, fields, pgn, printable, results};
use crate::game::Player;

const FORMAT: &str = "ninefold-game";
const VERSION: u64 = 1;

pub(super) fn parse(text: &str, format: Option<MoveFormat>) -> Result<Entry, ParseError> {
    let mut object: Fields = serde_json::from_str(text)
        .map_err(|error| ParseError::new(format!("the object is not valid JSON: {error}")))?;
    if let Some(replay) = replay::take(&mut object) {
        return replay::parse(replay, object).map_err(|error| error.within("the replay"));
    }
    if object.get("format").is_some_and(|name| name == FORMAT) {
        return parse_own(object);
    }
    fields::parse(object, format)
}

fn parse_own(mut object: Fields) -> Result<Entry, ParseError> {
    let [_, version, tags] =
        ["format", "version", "tags"].map(|name| object.shift_remove(name).unwrap_or_default());
    if version.as_f64() != Some(VERSION as f64) {
        let wanted = format!("version {VERSION} of {FORMAT}, which this release reads");
        return Err(ParseError::expected(&wanted, &version.to_string()));
    }
    let mut entry = fields::parse(object, None)?;
    let tags: Option<Fields> =
        serde_json::from_value(tags).map_err(|_| ParseError::new("'tags' is not an object"))?;
    for (name, value) in tags.unwrap_or_default() {
        match value.as_str() {
            Some(text) if pgn::is_plain_tag(&name) => entry.record.set_tag(&name, printable(text)),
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
        let mut object =
            json!({ "format": FORMAT, "version": VERSION, "fen": record.start.to_string() });
        let known = [
            ("rules", record.tag("Rules").map(Value::from)),
            ("x", record.name_of(Player::X).map(Value::from)),
            ("o", record.name_of(Player::O).map(Value::from)),
            ("result", record.result.map(results::name).map(Value::from)),
            ("tags", other_tags(record)),
            (
                "moves",
                (!record.moves.is_empty() || record.result.is_some()).then(|| moves.collect()),
            ),
        ];
        let mut others = self.other_fields.clone();
        for (name, value) in known {
            if let Some(value) = value {
                object[name] = value;
            }
        }
        // In this format the name `tags` is taken even where the record has none.
        let own_tags = others.shift_remove("tags").map(|value| ("input_tags".to_owned(), value));
        line(&merge(merge(object, others), own_tags.into_iter().collect()))
    }
}

fn other_tags(record: &Record) -> Option<Value> {
    let has_field =
        |name: &str| NAME_TAGS.iter().chain(&["Rules"]).any(|tag| tag.eq_ignore_ascii_case(name));
    let tags: Fields = (record.tags.iter().filter(|(name, _)| !has_field(name)))
        .map(|(name, value)| (name.clone(), value.as_str().into()))
        .collect();
    (!tags.is_empty()).then(|| tags.into())
}

/// `value` on one line. JSON lets some characters stand bare that a terminal would obey.
pub(crate) fn line(value: &Value) -> String {
    let mut line = String::new();
    for char in value.to_string().chars() {
        if is_command(char) {
            line += &format!("\\u{:04x}", u32::from(char));
        } else {
            line.push(char);
        }
    }
    line
}
