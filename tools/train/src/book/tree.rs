//! An opening tree while it grows: positions, their known moves, and values backed up by minimax.

use std::collections::{HashMap, HashSet};

use ninefold::unstable::growing::{self, Header, locate};
use ninefold::{OpeningTree, Position, Square};

/// A move in a node's position, and its score for the mover.
pub type Scored = (Square, i16);

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    index_of: HashMap<u64, usize>,
}

pub struct Node {
    pub key: u64,
    /// The image that the key goes with.
    pub position: Position,
    /// In the order in which they were found. Unless that is every move, the last stands for the rest.
    pub edges: Vec<Edge>,
    /// How many moves there are, with mirror images as one.
    pub move_count: usize,
}

pub struct Edge {
    pub square: Square,
    /// From the search that found it, until the position after it is in the tree.
    pub score: i16,
    pub child_key: u64,
    /// As of the last [`Tree::back_up`].
    pub child: Option<usize>,
}

/// The key of `position`, and the image of it that the tree holds.
pub fn image(position: &Position) -> (u64, Position) {
    let (key, symmetry) = locate(position);
    (key, symmetry.position(position))
}

pub fn after(position: &Position, square: Square) -> Position {
    let mut child = *position;
    child.play(square).expect("the move is legal");
    child
}

impl Node {
    pub fn score(&self) -> i16 {
        self.edges.iter().map(|edge| edge.score).max().expect("a node has been searched")
    }

    pub fn unknown_moves(&self) -> Vec<Square> {
        let mut moves = growing::distinct_moves(&self.position);
        moves.retain(|&square| self.edges.iter().all(|edge| edge.square != square));
        moves
    }
}

impl Tree {
    pub fn get(&self, key: u64) -> Option<&Node> {
        self.index_of.get(&key).map(|&index| &self.nodes[index])
    }

    /// Adds `position` if it is new, and those of `moves` that it lacks.
    pub fn add(&mut self, position: &Position, moves: impl IntoIterator<Item = Scored>) {
        let (key, symmetry) = locate(position);
        let index = *self.index_of.entry(key).or_insert_with(|| {
            let position = symmetry.position(position);
            let move_count = growing::distinct_moves(&position).len();
            self.nodes.push(Node { key, position, edges: Vec::new(), move_count });
            self.nodes.len() - 1
        });
        let node = &mut self.nodes[index];
        for (square, score) in moves {
            let square = growing::canonical_move(&node.position, symmetry.square(square));
            if node.edges.iter().all(|edge| edge.square != square) {
                let child_key = locate(&after(&node.position, square)).0;
                node.edges.push(Edge { square, score, child_key, child: None });
            }
        }
    }

    /// Adds all that can be reached in `other`.
    pub fn absorb(&mut self, other: &OpeningTree) {
        let (mut waiting, mut seen) = (vec![Position::start()], HashSet::new());
        while let Some((key, position)) = waiting.pop().as_ref().map(image) {
            let Some(node) = growing::node(other, key).filter(|_| seen.insert(key)) else {
                continue;
            };
            let legal = node.edges.iter().filter(|edge| position.is_legal(edge.square));
            let moves = Vec::from_iter(legal.map(|edge| (edge.square, edge.score)));
            waiting.extend(moves.iter().map(|&(square, _)| after(&position, square)));
            if !moves.is_empty() {
                self.add(&position, moves);
            }
        }
    }

    /// Puts the nodes in the order of their plies, links them, and gives each move its child's value.
    pub fn back_up(&mut self) {
        self.nodes.sort_unstable_by_key(|node| (node.position.ply(), node.key));
        self.index_of = self.nodes.iter().zip(0..).map(|(node, index)| (node.key, index)).collect();
        for index in (0..self.nodes.len()).rev() {
            let (upto, later) = self.nodes.split_at_mut(index + 1);
            for edge in &mut upto[index].edges {
                edge.child = self.index_of.get(&edge.child_key).copied().filter(|&it| it > index);
                edge.score = edge.child.map_or(edge.score, |it| -later[it - index - 1].score());
            }
        }
    }

    /// It must be backed up.
    pub fn to_bytes(&self, header: &Header) -> Vec<u8> {
        let mut order = Vec::from_iter(0..self.nodes.len());
        order.sort_unstable_by_key(|&index| self.nodes[index].key);
        let mut last_seen_from = vec![usize::MAX; self.nodes.len()];
        let stored = order.into_iter().map(|index| {
            let Node { key, edges, .. } = &self.nodes[index];
            let edges =
                edges.iter().map(|&Edge { square, score, .. }| growing::Edge { square, score });
            let positions = self.count_from(index, &mut last_seen_from);
            growing::Node { key: *key, positions, edges: edges.collect() }
        });
        growing::write(header, stored)
    }

    fn count_from(&self, top: usize, last_seen_from: &mut [usize]) -> u32 {
        let (mut waiting, mut count) = (vec![top], 0);
        while let Some(index) = waiting.pop() {
            if std::mem::replace(&mut last_seen_from[index], top) != top {
                count += 1;
                waiting.extend(self.nodes[index].edges.iter().filter_map(|edge| edge.child));
            }
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use ninefold::{Record, Rules};

    use super::*;

    #[test]
    fn a_move_that_deeper_searches_refute_falls_behind_in_every_mirror_image() {
        let at = |moves: &str| moves.parse::<Record>().unwrap().end();
        let scored = |name: &str, score: i16| (name.parse().unwrap(), score);
        let mut tree = Tree::default();
        tree.add(&at(""), [scored("d6", 100), scored("e5", 50)]);
        tree.add(&at("f4"), [scored("h2", 80), scored("g3", -120)]);
        tree.back_up();
        let file = tree.to_bytes(&growing::new_header(Rules::Standard, 1));
        let stored = OpeningTree::from_bytes(file).unwrap();
        let [best, refuted] = &stored.moves(&at(""))[..] else { panic!("two moves are known") };
        assert_eq!((best.square.to_string(), best.positions), ("e5".to_owned(), 0));
        assert!(best.is_only_move && refuted.wdl.expected_score() < 0.5);
        assert_eq!((refuted.mirrors.len(), refuted.positions, refuted.line.len()), (3, 1, 2));
        assert_eq!(stored.moves(&at("d6"))[0].square.to_string(), "b8");
    }
}
