//! The ways in that `ninefold-fuzz` needs.

use crate::Position;
use crate::notation::{Entry, MoveFormat, Record, link, one_line, ultimattt, utttai};
pub use crate::protocol::fuzzing::{Request, answer_codingame, answer_riddles, read_commands};

/// Every value of `--from`.
pub const MOVE_FORMATS: [MoveFormat; 5] = MoveFormat::ALL;

/// `position` in each notation, FEN first.
pub fn spellings(position: &Position) -> [String; 3] {
    [position.to_string(), ultimattt::write(position), utttai::write(position)]
}

/// `record` in each notation that can hold its moves on one line, with the `--from` that reads it.
pub fn move_lists(record: &Record) -> Vec<(Option<MoveFormat>, String)> {
    let mut lists = vec![(None, one_line::write(record))];
    if record.start == Position::start() {
        lists.push((None, link::write(record)));
        lists.extend(MOVE_FORMATS.map(|format| (Some(format), format.write(record.squares()))));
    }
    lists
}

/// What `--every-ply` makes of `entry`.
pub fn plies(entry: Entry) -> impl Iterator<Item = Entry> {
    entry.into_plies(1)
}
