//! A position's known moves as JSON, the same for the command line, the protocol and the web.

use serde_json::{Value, json};

use super::reading::OpeningMove;
use super::tree::OpeningTree;
use crate::game::{Position, Square};

/// An array with an object for each known move, best first.
pub fn moves(tree: &OpeningTree, position: &Position) -> Value {
    let names = |squares: &[Square]| Vec::from_iter(squares.iter().map(Square::to_string));
    let objects = tree.moves(position).into_iter().map(|known| {
        json!({
            "move": known.square.to_string(),
            "mirrors": names(&known.mirrors),
            "chance": chance(&known),
            "wdl": known.wdl.per_mille(),
            "pv": names(&known.line),
            "positions": known.positions,
            "only_move": known.is_only_move,
        })
    });
    objects.collect()
}

/// The expected score to three places, so that every view of it rounds alike.
pub(crate) fn chance(known: &OpeningMove) -> f64 {
    (known.wdl.expected_score() * 1000.0).round() / 1000.0
}
