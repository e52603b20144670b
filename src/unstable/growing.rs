//! An opening tree's insides, for `ninefold-train book`.

pub use crate::openings::file::{Edge, Header, LARGEST_SCORE, Node, write};
pub use crate::openings::key::locate;
use crate::{Network, OpeningTree, Position, Rules, Square, Wdl};

/// The header of a tree that has no position yet, with the chances of the built-in network.
pub fn new_header(rules: Rules, nodes: u64) -> Header {
    let calibration = *Network::default().calibration(rules);
    Header { rules, nodes, playouts: 0, history: Vec::new(), calibration }
}

/// What `tree` says of itself.
pub fn header(tree: &OpeningTree) -> &Header {
    tree.header()
}

/// The node that has this key.
pub fn node(tree: &OpeningTree, key: u64) -> Option<Node> {
    tree.node(key)
}

/// The chances that go with a score in `tree`.
pub fn chances(tree: &OpeningTree, score: i16) -> Wdl {
    tree.chances(score)
}

/// The least of the moves that play as `square` does.
pub fn canonical_move(position: &Position, square: Square) -> Square {
    position.canonical_move(square)
}

/// One legal move of each set that play alike.
pub fn distinct_moves(position: &Position) -> Vec<Square> {
    position.distinct_moves()
}
