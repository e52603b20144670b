//! Which of a tree's moves to play.

use super::file::Edge;
use super::reading::mirror_images;
use super::tree::OpeningTree;
use crate::game::{Position, Square, fraction, scramble};

/// The side that is ahead may give up this much of its expected score for variety.
const VARIETY: f64 = 0.0075;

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
        let best = &node.edges[0];
        let is_good = |edge: &&Edge| {
            edge.score == best.score || (best.score > 0 && self.conceded(best, edge) <= VARIETY)
        };
        let mut tickets = Vec::new();
        for edge in node.edges.iter().filter(is_good) {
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

    /// How often in 200 games X answers `e5 d6` with `a9`, if that and `c9` have these `scores`, and
    /// O's known replies to `a9` have theirs. All the replies to `c9` are known and equal.
    fn times_chosen(scores: [i16; 2], replies_to_a9: &[i16]) -> usize {
        let node = |position: Position, squares: &[Square], scores: &[i16]| {
            let (key, symmetry) = locate(&position);
            let edge = |(&square, &score)| Edge { square: symmetry.square(square), score };
            Node { key, positions: 1, edges: squares.iter().zip(scores).map(edge).collect() }
        };
        let replies =
            |position: Position, scores: &[i16]| node(position, &position.distinct_moves(), scores);
        let fork = "e5 d6".parse::<Record>().unwrap().end();
        let [a9, c9] = ["a9", "c9"].map(|name| name.parse().unwrap());
        let mut nodes = [
            node(fork, &[a9, c9], &scores),
            replies(fork.after(a9), replies_to_a9),
            replies(fork.after(c9), &[-scores[1]; 9]),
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
        let times = |replies: &[i16]| times_chosen([100; 2], replies);
        assert!(times(&[-100, -900]) > 190);
        assert_eq!(times(&[-100, -100]), times(&[-100; 9]));
    }

    #[test]
    fn a_lower_score_is_played_only_where_it_costs_next_to_no_chances() {
        let times = |best: i16, other: i16| times_chosen([other, best], &[-other; 9]);
        assert!(times(1_500, 1_400) > 50);
        assert_eq!(times(200, 100), 0);
        assert_eq!(times(-1_400, -1_500), 0);
    }
}
