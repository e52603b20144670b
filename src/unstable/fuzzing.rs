//! The ways in that `ninefold-fuzz` needs.

use crate::Position;
use crate::notation::{ultimattt, utttai};
pub use crate::protocol::fuzzing::{Request, answer_codingame, answer_riddles, read_commands};

/// `position` in each notation, FEN first.
pub fn spellings(position: &Position) -> [String; 3] {
    [position.to_string(), ultimattt::write(position), utttai::write(position)]
}
