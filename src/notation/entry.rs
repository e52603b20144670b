//! A record with the columns or fields that came with it, which pass through to JSON output.

use serde_json::{Value, json};

use super::record::NAME_TAGS;
use super::{Record, results};
use crate::game::{Player, Rules};

/// Named values, in the order in which they came.
pub type Fields = serde_json::Map<String, Value>;

/// One item of the input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The game or position.
    pub record: Record,
    /// The fields that the record holds too, such as `moves` and `rules`, as they were written.
    pub game_fields: Fields,
    /// The fields that mean nothing to Ninefold.
    pub other_fields: Fields,
    /// The fields of each move, such as its score. It is empty if the moves had none.
    pub move_fields: Vec<Fields>,
}

impl From<Record> for Entry {
    fn from(record: Record) -> Entry {
        Entry { record, ..Entry::default() }
    }
}

impl Entry {
    /// Puts `rules` in the place of any that the input gave.
    pub(crate) fn set_rules(&mut self, rules: Rules) {
        self.record.set_tag("Rules", rules.to_string());
        for (name, value) in &mut self.game_fields {
            if name.eq_ignore_ascii_case("rules") {
                *value = rules.to_string().into();
            }
        }
    }

    /// The object `answer` about the last position, followed by all the input's fields.
    pub(crate) fn with_all_fields(self, answer: Value) -> Value {
        merge(merge(answer, self.game_fields), self.other_fields)
    }

    /// The object `answer`, which gives the whole game itself, followed by the other fields.
    pub(crate) fn with_other_fields(&self, answer: Value) -> Value {
        merge(answer, self.other_fields.clone())
    }

    /// The object `answer` about the move with this index, followed by that move's fields.
    pub(crate) fn with_move_fields(&self, index: usize, answer: Value) -> Value {
        merge(answer, self.move_fields.get(index).cloned().unwrap_or_default())
    }

    /// An entry for the position before each move, and for the last. `game` is their shared label.
    pub(crate) fn into_plies(self, game: usize) -> impl Iterator<Item = Entry> {
        let Entry { record, other_fields, move_fields, .. } = self;
        let result = record.outcome().unwrap_or(record.result);
        let (mut tags, mut game_fields) = (Vec::new(), Fields::new());
        let names = Player::BOTH
            .map(|side| (NAME_TAGS[side.index()], side.letter().to_string(), record.name_of(side)));
        for (tag, field, value) in
            names.into_iter().chain([("Rules", "rules".to_owned(), record.tag("Rules"))])
        {
            if let Some(value) = value {
                tags.push((tag.to_owned(), value.to_owned()));
                game_fields.insert(field, value.into());
            }
        }
        let mut move_fields = move_fields.into_iter();
        record.positions().into_iter().enumerate().map(move |(index, position)| {
            let place = json!({
                "game": game,
                "ply": position.ply(),
                "played": record.moves.get(index).map(|played| played.square.to_string()),
                "game_result": result.map(results::name),
            });
            let fields =
                merge(merge(place, move_fields.next().unwrap_or_default()), other_fields.clone());
            Entry {
                record: Record { tags: tags.clone(), ..position.into() },
                game_fields: game_fields.clone(),
                other_fields: serde_json::from_value(fields).unwrap_or_default(),
                move_fields: Vec::new(),
            }
        })
    }
}

/// Adds `fields` to `object`. One whose name is taken gets `input_` before it, so none is lost.
fn merge(mut object: Value, fields: Fields) -> Value {
    for (mut name, value) in fields {
        while object.get(&name).is_some() {
            name.insert_str(0, "input_");
        }
        object[name] = value;
    }
    object
}
