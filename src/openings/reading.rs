//! What a tree tells a reader about a position.

use super::file::Edge;
use super::tree::OpeningTree;
use crate::eval::Wdl;
use crate::eval::weights::SCORE_PER_LOGIT;
use crate::game::{Position, Square};

/// A move holds if its expected score is within this of the best move's.
const HOLDING_MARGIN: f64 = 0.05;
/// Every score becomes chances as it would at this ply, so that a main line keeps one value all along.
const TYPICAL_PLY: usize = 10;

/// A move that an [`OpeningTree`] knows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpeningMove {
    /// The move.
    pub square: Square,
    /// The other moves that are its mirror images, and so are worth the same.
    pub mirrors: Vec<Square>,
    /// The mover's chances, backed up from the end of `line`.
    pub wdl: Wdl,
    /// The main line, which starts with the move.
    pub line: Vec<Square>,
    /// How many searched positions lie behind it.
    pub positions: u32,
    /// Whether every other known move has an expected score that is lower by 5 points or more.
    pub is_only_move: bool,
}

impl OpeningTree {
    /// The known moves in `position`, best first. Outside the tree there are none.
    pub fn moves(&self, position: &Position) -> Vec<OpeningMove> {
        let Some(node) = self.ranked(position) else { return Vec::new() };
        let mut moves = Vec::from_iter(node.edges.iter().map(|edge| {
            let mut images = mirror_images(position, edge.square);
            let square = images.remove(0);
            OpeningMove {
                square,
                mirrors: images,
                wdl: self.chances(edge.score),
                line: self.main_line(position, square),
                positions: self.positions(&position.after(square)),
                is_only_move: false,
            }
        }));
        if let [best, second, ..] = &node.edges[..] {
            moves[0].is_only_move = self.conceded(best, second) >= HOLDING_MARGIN;
        }
        moves
    }

    /// How many moves may hold, with mirror images as one.
    ///
    /// The moves that the tree lacks looked no better than those it has. So they fail if one of
    /// those does, and otherwise nothing is known against them.
    pub(super) fn ways_to_hold(&self, position: &Position) -> usize {
        let known = self.ranked(position).map(|node| node.edges).unwrap_or_default();
        let fails = |edge: &Edge| self.conceded(&known[0], edge) >= HOLDING_MARGIN;
        known.iter().position(fails).unwrap_or_else(|| position.distinct_moves().len().max(1))
    }

    /// The expected score that is given up by playing `other` in place of `best`.
    pub(super) fn conceded(&self, best: &Edge, other: &Edge) -> f64 {
        self.chances(best.score).expected_score() - self.chances(other.score).expected_score()
    }

    pub(crate) fn chances(&self, score: i16) -> Wdl {
        self.header()
            .calibration
            .chances(TYPICAL_PLY, f32::from(score) / SCORE_PER_LOGIT)
            .unproven()
    }

    /// `first`, and then the best move for as long as the tree has one.
    pub(crate) fn main_line(&self, position: &Position, first: Square) -> Vec<Square> {
        let (mut line, mut position) = (vec![first], position.after(first));
        while let Some(node) = self.ranked(&position) {
            let best = mirror_images(&position, node.edges[0].square)[0];
            line.push(best);
            position = position.after(best);
        }
        line
    }
}

/// `square` and the moves that mirror it, in order.
pub(super) fn mirror_images(position: &Position, square: Square) -> Vec<Square> {
    let mut images = Vec::from_iter(position.mirrors().map(|mirror| mirror.square(square)));
    images.sort();
    images.dedup();
    images
}
