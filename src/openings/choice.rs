//! Which of a tree's moves to play.

use super::file::Edge;
use super::reading::mirror_images;
use super::tree::OpeningTree;
use crate::game::{Position, Square, fraction, scramble};

/// The side that is ahead may give up this much of its score for variety, and a fiftieth besides.
const VARIETY: i16 = 3;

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
            let weight = (ways as f64).powi(-2) / images.len() as f64;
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

#[cfg(all(test, feature = "unstable"))]
mod tests {
    use super::*;
    use crate::unstable::growing::{self, Node, locate};
    use crate::{Record, Rules};

    /// How often in 200 games X answers `e5 d6` with `a9`, if O's known replies to it have these
    /// scores. `c9` is as good, and all the replies to that are known and equal.
    fn times_chosen(scores: &[i16]) -> usize {
        let at = |moves: &str| moves.parse::<Record>().unwrap().end();
        let node = |position: Position, edges: Vec<Edge>| {
            let (key, symmetry) = locate(&position);
            let turn = |edge: Edge| Edge { square: symmetry.square(edge.square), ..edge };
            Node { key, positions: 1, edges: edges.into_iter().map(turn).collect() }
        };
        let replies = |position: Position, scores: &[i16]| {
            let edges = position.distinct_moves().into_iter().zip(scores);
            node(position, edges.map(|(square, &score)| Edge { square, score }).collect())
        };
        let (fork, [a9, c9]) = (at("e5 d6"), ["a9", "c9"].map(|name| name.parse().unwrap()));
        let mut nodes = [
            node(fork, Vec::from([a9, c9].map(|square| Edge { square, score: 100 }))),
            replies(fork.after(a9), scores),
            replies(fork.after(c9), &[-100; 9]),
        ];
        nodes.sort_by_key(|node| node.key);
        let file = growing::write(&growing::new_header(Rules::Standard, 1), nodes.into_iter());
        let tree = OpeningTree::from_bytes(file).unwrap();
        (0..200)
            .filter(|&luck| {
                tree.choose(&fork, 0, |it| it == a9 || it == c9, luck).unwrap().square == a9
            })
            .count()
    }

    #[test]
    fn a_line_is_favoured_for_replies_that_fail_and_not_for_replies_that_are_unknown() {
        assert!(times_chosen(&[-100, -900]) > 190);
        assert_eq!(times_chosen(&[-100, -100]), times_chosen(&[-100; 9]));
    }
}
