//! Drop-out expansion (Lincke): which positions to search next.
//!
//! A line's cost grows with its length, with the value that each move on it concedes, and with how low a
//! search ranked the move. It is scaled as minus the logarithm of the chance that a game takes the line,
//! so forced lines go deep, and quiet ones wide.

use std::collections::HashSet;

use ninefold::{Player, Position, Square};
use ninefold_shared::Shard;

use super::tree::{Node, Tree, after, image};

/// How a side picks its moves.
struct Chooser {
    /// A move that concedes this much is e times less likely.
    temperature: f32,
    /// The move that a search ranked nth is less likely by n to this power.
    rank_power: f32,
}

const BOOK_SIDE: Chooser = Chooser { temperature: 2.0, rank_power: 1.0 };
/// An opponent does not know the tree's values. Its search agrees with ours on half of the moves, and
/// takes our second on a quarter.
const OPPONENT: Chooser = Chooser { temperature: 20.0, rank_power: 1.2 };
/// With a score of this size, moves differ twice as much as in a level position.
const DOUBLING_SCORE: f32 = 200.0;
const PLY_COST: f32 = 0.12;
/// A line costs 1 more for ending with this much more of a lead, since a decided game needs little theory.
const DECIDED_SCORE: f32 = 250.0;
/// Before this ply every move is known, and no mistake of the opponent's costs more than `MISTAKE_COST`.
pub const WIDE_PLIES: usize = 6;
const MISTAKE_COST: f32 = 4.5;
/// Once the move that stood for the unknown ones has been followed, looking at those costs this.
const WIDENING_COST: f32 = 2.0;
/// From here on the solver does better.
pub const LAST_PLY: usize = 32;

/// A search that the tree wants.
pub struct Task {
    pub position: Position,
    /// The moves to choose from. With none, the position is new.
    pub moves: Vec<Square>,
}

/// One machine's part: the lines that leave `base`, which all parts start from, by a position that it owns.
pub struct Part {
    pub shard: Shard,
    pub base: HashSet<u64>,
}

impl Part {
    fn may_enter(&self, parent_key: u64, key: u64) -> bool {
        !self.base.contains(&parent_key) || self.base.contains(&key) || self.shard.owns(key)
    }
}

/// Up to `count` of the cheapest tasks. The tree must be backed up.
pub fn cheapest(tree: &Tree, part: &Part, count: usize) -> Vec<Task> {
    if tree.nodes.is_empty() {
        return vec![Task { position: Position::start(), moves: Vec::new() }];
    }
    // For each node, the cheapest line to it if X plays from the book, and if O does.
    let mut costs = vec![[f32::INFINITY; 2]; tree.nodes.len()];
    costs[0] = [0.0; 2];
    let mut offers: Vec<(f32, u64, &Node, Option<Square>)> = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        let here = costs[index];
        let steps = Player::BOTH.map(|book_side| move_costs(node, book_side));
        for (number, edge) in node.edges.iter().enumerate() {
            let total = [0, 1].map(|side| here[side] + steps[side][number]);
            match edge.child {
                _ if !part.may_enter(node.key, edge.child_key) => {}
                Some(child) => {
                    costs[child] = [0, 1].map(|side| costs[child][side].min(total[side]))
                }
                None => {
                    offers.push((total[0].min(total[1]), edge.child_key, node, Some(edge.square)))
                }
            }
        }
        let is_last_followed = node.edges.last().is_some_and(|edge| edge.child.is_some());
        if is_last_followed && node.edges.len() < node.move_count {
            offers.push((here[0].min(here[1]) + WIDENING_COST, node.key, node, None));
        }
    }
    offers.retain(|(cost, ..)| cost.is_finite());
    offers.sort_by(|left, right| left.0.total_cmp(&right.0));
    let mut taken = HashSet::new();
    let tasks =
        offers.into_iter().filter(|&(_, key, ..)| taken.insert(key)).map(|(.., node, square)| {
            match square {
                Some(square) => {
                    Task { position: image(&after(&node.position, square)).1, moves: Vec::new() }
                }
                None => Task { position: node.position, moves: node.unknown_moves() },
            }
        });
    tasks
        .filter(|task| task.position.ply() <= LAST_PLY && !task.position.is_over())
        .take(count)
        .collect()
}

fn move_costs(node: &Node, book_side: Player) -> Vec<f32> {
    let (best, ply) = (f32::from(node.score()), node.position.ply());
    let is_book_side = node.position.side_to_move() == book_side;
    let chooser = if is_book_side { BOOK_SIDE } else { OPPONENT };
    let most = if !is_book_side && ply < WIDE_PLIES { MISTAKE_COST } else { f32::INFINITY };
    let temperature = chooser.temperature * (1.0 + best.abs() / DOUBLING_SCORE);
    let surprises = node.edges.iter().zip(1u8..).map(|(edge, rank)| {
        let rank = if is_book_side && edge.score == node.score() { 1 } else { rank };
        (best - f32::from(edge.score)) / temperature + chooser.rank_power * f32::from(rank).ln()
    });
    let spread = surprises.clone().map(|cost| (-cost).exp()).sum::<f32>().ln();
    let deciding =
        node.edges.iter().map(|edge| (f32::from(edge.score).abs() - best.abs()) / DECIDED_SCORE);
    let costs = surprises.zip(deciding).map(|(surprise, deciding)| surprise + spread + deciding);
    costs.map(|cost| PLY_COST + cost.min(most)).collect()
}

#[cfg(test)]
mod tests {
    use ninefold::Record;

    use super::*;

    #[test]
    fn the_main_line_of_a_won_game_is_followed_before_the_moves_that_throw_it_away() {
        let (mut tree, mut position) = (Tree::default(), Position::start());
        let line: Record = "e5 d6 a9 c7 i1 h3 e9 d8 a5 b6 f9 i9".parse().unwrap();
        tree.add(&position, [("a9".parse().unwrap(), 0)]);
        for played in line.moves() {
            let score = if position.side_to_move() == Player::X { 600 } else { -600 };
            tree.add(&position, [(played.square, score)]);
            position = after(&position, played.square);
        }
        tree.back_up();
        let tasks = cheapest(&tree, &Part { shard: Shard::WHOLE, base: HashSet::new() }, 99);
        let new = tasks.iter().filter(|task| task.moves.is_empty());
        assert_eq!(Vec::from_iter(new.map(|task| task.position.ply())), [12, 1]);
    }
}
