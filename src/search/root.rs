//! One pass over the moves at the root.

use super::depth::PLY;
use super::node::Node;
use super::pruning::LateMove;
use super::root_move::RootMove;
use super::score::{Score, Window};
use super::table::Bound;
use super::worker::Worker;
use crate::game::Square;

impl Worker<'_> {
    /// The moves to choose from, best first by the evaluation. So there is always an answer.
    ///
    /// Of moves that mirror each other, only one is listed.
    pub(super) fn root_moves(&mut self, root: &Node) -> Vec<RootMove> {
        let shared = self.shared;
        let mut squares: Vec<Square> = (root.position.legal_moves())
            .filter(|&square| shared.considers(square))
            .map(|square| root.position.canonical_move(square))
            .collect();
        squares.sort();
        squares.dedup();
        let mut moves: Vec<RootMove> = (squares.into_iter())
            .map(|square| {
                let child = self.child(root, square);
                let (floor, ceiling) = (-child.ceiling, -child.floor);
                RootMove { floor, ceiling, ..RootMove::new(square, -child.eval) }
            })
            .collect();
        let tt_move = self.table.probe(&root.position, i32::MAX).and_then(|entry| entry.best_move);
        moves.sort_by_key(|root_move| -root_move.score);
        if let Some(index) = moves.iter().position(|root_move| Some(root_move.square) == tt_move)
            && !moves[0].score.is_win()
            && shared.lines == 1
        {
            moves[..=index].rotate_right(1);
        }
        moves
    }

    /// Searches the `moves` from `first` on to `depth` plies, brings the best of them to `first`,
    /// and returns its score or a bound on it.
    pub(super) fn search_root(
        &mut self,
        root: &Node,
        moves: &mut [RootMove],
        first: usize,
        depth: i32,
        mut window: Window,
    ) -> Score {
        let (ply, child_depth) = (root.position.ply(), (depth - 1) * PLY);
        let mut best = -Score::INFINITE;
        for index in first..moves.len() {
            let nodes_before = self.nodes;
            let square = moves[index].square;
            let mut child = self.child(root, square);
            child.confine(-moves[index].ceiling, -moves[index].floor);
            let score = if index == first {
                -self.search::<true>(&child, child_depth, -window, false)
            } else {
                let late = LateMove { moves_before: index - first, regret: 0, alpha: window.alpha };
                let reduction = late.reduction(&child, depth * PLY, false);
                self.search_late::<true>(&child, child_depth, reduction, window, false)
            };
            let current = &mut moves[index];
            current.nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            let (found, score) = (score, current.bounded(score));
            best = best.max(score);
            if score > window.alpha {
                // A score that an earlier proof gives keeps that proof's line.
                // So does a fail high, which has no line of its own.
                let has_line = score < window.beta || score.is_proof();
                if score == found && score > current.floor && has_line {
                    self.variations.extend(ply, square);
                    current.variation = self.variations.at(ply).clone();
                }
                if score.is_win() {
                    current.floor = score;
                }
                (current.score, current.bound) = (score, Bound::of(score, window));
                (current.depth, current.confirmed_depth, window.alpha) = (depth, depth, score);
                moves[first..=index].rotate_right(1);
                self.report_news(moves);
                if score >= window.beta {
                    break;
                }
            } else if score.is_loss() {
                current.prove_at_most(score);
            } else if index == first {
                (current.score, current.bound, current.depth) = (score, Bound::Upper, depth);
                self.report_news(moves);
            }
        }
        best
    }

    /// The evaluated node after a move, where speed does not matter.
    pub(super) fn child(&mut self, parent: &Node, square: Square) -> Node {
        let mut child = *parent;
        self.enter(parent, square, 0, &mut child);
        child
    }
}
