//! Which of a tree's moves to play.

use super::file::Edge;
use super::reading::mirror_images;
use super::tree::OpeningTree;
use crate::game::{Position, Square, fraction, scramble};

/// The side that is ahead may give up this much of its score for variety, and a fiftieth besides.
const VARIETY: i16 = 3;
/// What is assumed of a reply that the tree has not searched.
const UNKNOWN_WAYS_TO_HOLD: usize = 4;

impl OpeningTree {
    /// An `allowed` move that is as good as any, and its score. `luck` picks among them.
    ///
    /// The side that is behind takes the safest defence. The side that is ahead favours the lines that
    /// leave the fewest ways to hold. There is no move if the searches behind the position came to
    /// less than `nodes`, since one search of that size knows more.
    pub(crate) fn choose(
        &self,
        position: &Position,
        nodes: u64,
        allowed: impl Fn(Square) -> bool,
        luck: u64,
    ) -> Option<Edge> {
        let node = self.ranked(position)?;
        if self.header().nodes.saturating_mul(node.positions.into()) < nodes {
            return None;
        }
        let best = node.edges[0].score;
        let least = if best > 0 { best - VARIETY - best / 50 } else { best };
        let mut tickets = Vec::new();
        for edge in node.edges.iter().filter(|edge| edge.score >= least) {
            let mut images = mirror_images(position, edge.square);
            images.retain(|&square| allowed(square));
            let ways = self.ways_to_hold(&position.after(edge.square));
            let weight =
                (ways.unwrap_or(UNKNOWN_WAYS_TO_HOLD) as f64).powi(-2) / images.len() as f64;
            tickets.extend(images.iter().map(|&square| (weight, Edge { square, ..*edge })));
        }
        let share = fraction(scramble(scramble(luck ^ node.key)));
        let mut rest = share * tickets.iter().map(|(weight, _)| weight).sum::<f64>();
        let drawn = tickets.iter().find(|(weight, _)| {
            rest -= weight;
            rest < 0.0
        });
        drawn.or(tickets.last()).map(|&(_, edge)| edge)
    }
}
