//! Choosing among moves that are proven to draw, or to lose.
//!
//! To a perfect opponent they are all alike. So the search plays the one after which a fallible
//! opponent is likeliest to go wrong.

use super::node::Node;
use super::root_move::RootMove;
use super::score::Score;
use super::worker::Worker;
use crate::game::Square;
use crate::solver::Value;

/// The choice may take as many nodes as the search did, or this many if that is more.
const LEAST_BUDGET: u64 = 30_000;
/// A reply that looks better by this much is taken to be e times as likely.
const TEMPERATURE: f32 = 150.0;
/// A reply that is too hard to prove is taken to be an error this often.
const UNPROVEN_ERROR_CHANCE: f32 = 0.5;

impl Worker<'_> {
    /// Brings the most testing of the moves that keep the root's `value` to the front.
    pub(super) fn set_trap(&mut self, root: &Node, moves: &mut [RootMove], value: Value) {
        let share = self.nodes.max(LEAST_BUDGET) / moves.len() as u64;
        let (mut best, mut best_chance) = (0, 0.0);
        for (index, root_move) in moves.iter_mut().enumerate() {
            let mut budget = share;
            if value == Value::Draw {
                self.ask(!root.position.side_to_move(), root_move, &mut budget);
                if !root_move.is_drawn() {
                    continue;
                }
            }
            let chance = self.chance_of_error(root, root_move.square, value, share);
            self.poll();
            if self.stopped {
                break;
            }
            if chance > best_chance {
                (best, best_chance) = (index, chance);
            }
        }
        // The score is the position's, so a loss keeps the distance of the longest defence.
        (moves[best].score, moves[best].depth) = (moves[0].score, moves[0].depth);
        moves[..=best].rotate_right(1);
    }

    /// How likely the reply to `square` is to leave us better off than `value`.
    fn chance_of_error(&mut self, root: &Node, square: Square, value: Value, budget: u64) -> f32 {
        let child = self.child(root, square);
        if child.is_settled() {
            return 0.0;
        }
        let side = root.position.side_to_move();
        let attacker = if value == Value::Draw { side } else { !side };
        let replies: Vec<Node> =
            child.position.legal_moves().map(|reply| self.child(&child, reply)).collect();
        let likeliest = replies.iter().map(|reply| reply.eval).min().unwrap_or(Score::DRAW);
        let (mut errors, mut total) = (0.0, 0.0);
        for reply in &replies {
            let weight = ((likeliest - reply.eval) as f32 / TEMPERATURE).exp();
            let wins = self.wins(&reply.position, attacker, &mut (budget / replies.len() as u64));
            let is_error = wins.map(|wins| wins == (attacker == side));
            errors += weight * is_error.map_or(UNPROVEN_ERROR_CHANCE, f32::from);
            total += weight;
        }
        errors / total
    }
}
