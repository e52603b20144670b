//! A minimax tree of deep searches, grown along the lines that games are likely to take.

use std::collections::HashMap;

use anyhow::Result;
use ninefold::unstable::training::{self, BookMove};
use ninefold::{Player, Position, Square};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::samples::is_proof;

/// A move that scores this much less is chosen e times less often: by the book's side, and by its
/// most and least careful opponents.
const OWN_TEMPERATURE: f32 = 4.0;
const OPPONENT_TEMPERATURES: [f32; 2] = [6.0, 30.0];
/// Moves this close to the best are played too, for variety.
const TOLERANCE: i16 = 2;
/// The tree ends here. Later lines are too many for a game to meet one twice.
const LAST_PLY: usize = 24;

/// Finds the best of some moves in a position, and its score.
pub type Search<'a> = dyn FnMut(&Position, Vec<Square>) -> Result<(Square, i16)> + 'a;

#[derive(Default)]
pub struct Tree(HashMap<u64, Node>);

struct Node {
    position: Position,
    /// The moves found so far. Unless that is all of them, the last stands for the rest.
    edges: Vec<Edge>,
    visits: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    square: Square,
    child: u64,
    /// From the search that found it, until the child has been searched itself.
    score: i16,
}

impl Tree {
    /// Plays a game against a careless copy of the book, and adds the first position that is new.
    pub fn grow(&mut self, side: Player, rng: &mut Pcg64, search: &mut Search<'_>) -> Result<()> {
        let [least, most] = OPPONENT_TEMPERATURES;
        let opponent_temperature = least * (most / least).powf(rng.random());
        let (mut key, mut position) = training::canonical(&Position::start());
        let mut path = Vec::new();
        while position.ply() <= LAST_PLY && !position.is_over() {
            path.push(key);
            let node = self.0.entry(key).or_insert(Node { position, edges: Vec::new(), visits: 0 });
            node.visits += 1;
            if node.edges.is_empty() {
                node.widen(search)?;
                break;
            }
            if is_proof(node.score()) {
                break;
            }
            let is_own = position.side_to_move() == side;
            let edge = node.pick(if is_own { OWN_TEMPERATURE } else { opponent_temperature }, rng);
            if node.edges.last().is_some_and(|last| last.square == edge.square) {
                node.widen(search)?;
            }
            (key, position) = node.after(edge.square);
        }
        path.into_iter().rev().for_each(|key| self.back_up(key));
        Ok(())
    }

    /// The best moves of each position, given that each search had so many `nodes`.
    pub fn into_moves(mut self, nodes: u64) -> Vec<BookMove> {
        // A transposition leaves a parent behind, if later games reached its child another way.
        let mut keys: Vec<u64> = self.0.keys().copied().collect();
        keys.sort_by_key(|key| (self.0[key].position.ply(), *key));
        keys.into_iter().rev().for_each(|key| self.back_up(key));

        let mut moves = Vec::new();
        for (&key, node) in self.0.iter().filter(|(_, node)| !is_proof(node.score())) {
            // Searches below a position add less than one search of their total size would.
            let kilonodes = (nodes as f64 / 1e3 * f64::from(node.visits).sqrt()) as u32;
            let best = node.edges.iter().filter(|edge| edge.score >= node.score() - TOLERANCE);
            moves.extend(best.map(|&Edge { square, score, .. }| BookMove {
                key,
                square,
                score,
                kilonodes,
            }));
        }
        moves
    }

    fn back_up(&mut self, key: u64) {
        let Some(mut node) = self.0.remove(&key) else { return };
        for edge in &mut node.edges {
            edge.score = self.0.get(&edge.child).map_or(edge.score, |child| -child.score());
        }
        self.0.insert(key, node);
    }
}

impl Node {
    fn score(&self) -> i16 {
        self.edges.iter().map(|edge| edge.score).max().expect("a node has been searched")
    }

    fn after(&self, square: Square) -> (u64, Position) {
        let mut child = self.position;
        child.play(square).expect("the move is legal");
        training::canonical(&child)
    }

    fn pick(&self, temperature: f32, rng: &mut Pcg64) -> Edge {
        let best = f32::from(self.score());
        let weight = |edge: &Edge| ((f32::from(edge.score) - best) / temperature).exp();
        *self.edges.choose_weighted(rng, weight).expect("the best move has weight")
    }

    /// Adds the best of the moves that it does not have yet, if there are any.
    fn widen(&mut self, search: &mut Search<'_>) -> Result<()> {
        let mut rest = training::distinct_moves(&self.position);
        rest.retain(|&square| self.edges.iter().all(|edge| edge.square != square));
        if !rest.is_empty() {
            let (square, score) = search(&self.position, rest)?;
            self.edges.push(Edge { square, child: self.after(square).0, score });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn a_move_that_deeper_searches_refute_leaves_the_book() {
        let [trap, sound]: [Square; 2] = ["e5", "d6"].map(|name| name.parse().unwrap());
        let mut search = |position: &Position, moves: Vec<Square>| {
            let for_x = match position.ply() {
                0 if moves.contains(&trap) => return Ok((trap, 100)),
                0 if moves.contains(&sound) => return Ok((sound, 50)),
                0 => -500,
                _ if position.mark_at(trap) == Some(Player::X) && position.ply() < 3 => -80,
                _ => 50,
            };
            Ok((moves[0], if position.side_to_move() == Player::X { for_x } else { -for_x }))
        };
        let mut best_after = |games: usize| {
            let (mut tree, mut rng) = (Tree::default(), Pcg64::seed_from_u64(0));
            (0..games).for_each(|_| tree.grow(Player::X, &mut rng, &mut search).unwrap());
            let start = training::canonical(&Position::start()).0;
            let moves = tree.into_moves(1_000).into_iter().filter(|found| found.key == start);
            moves.map(|found| (found.square, found.score)).collect::<Vec<_>>()
        };
        assert_eq!(best_after(1), [(trap, 100)]);
        assert_eq!(best_after(4), [(sound, 50)]);
    }
}
