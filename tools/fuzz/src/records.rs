//! The readers of games and positions.

use ninefold::Record;
use ninefold::unstable::fuzzing::{self, MOVE_FORMATS};
use ninefold::unstable::{Entries, Entry, MoveFormat, printable, read_text};

use crate::check_message;

/// A file of games. Writing one that was accepted loses nothing that writing it again would keep.
pub fn pgn(input: &[u8]) -> bool {
    let entries = read(input, None);
    for Entry { record, .. } in &entries {
        let written = record.to_string();
        let again = read_back(&written, None, record).record;
        assert_eq!(again.result, record.result, "{written}");
        assert_eq!(read_back(&again.to_string(), None, record).record, again);
    }
    !entries.is_empty()
}

/// A file in any format, with its moves in any notation. What is accepted survives each writer.
pub fn records(input: &[u8]) -> bool {
    let formats = MOVE_FORMATS.map(Some).into_iter().chain([None]);
    let entries: Vec<Entry> = formats.flat_map(|format| read(input, format)).collect();
    for entry in &entries {
        let record = &entry.record;
        let again = read_back(&entry.to_json(), None, record);
        assert!(again.other_fields.len() + again.game_fields.len() >= entry.other_fields.len());
        read_back(&record.to_string(), None, record);
        for (format, line) in fuzzing::move_lists(record) {
            read_back(&line, format, record);
        }
        let plies = fuzzing::plies(entry.clone()).map(|ply| ply.record.end());
        assert!(plies.eq(record.positions()));
    }
    !entries.is_empty()
}

fn read(bytes: &[u8], format: Option<MoveFormat>) -> Vec<Entry> {
    let items =
        Entries::new(read_text(bytes), format).map(|item| item.expect("memory can be read"));
    items
        .flat_map(|(_, entry)| entry.inspect_err(|error| check_message(&error.to_string())))
        .collect()
}

/// What was written must be safe to print, and must hold the game of `record` and no other.
fn read_back(written: &str, format: Option<MoveFormat>, record: &Record) -> Entry {
    assert!(written.split('\n').all(|line| printable(line) == line), "{written:?}");
    let Ok([entry]) = <[Entry; 1]>::try_from(read(written.as_bytes(), format)) else {
        panic!("{written}")
    };
    assert_eq!(entry.record.start(), record.start(), "{written}");
    assert!(entry.record.squares().eq(record.squares()), "{written}");
    entry
}
