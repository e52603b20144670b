//! One pass over the moves at the root.

use super::history::MoveKind;
use super::node::Node;
use super::pruning;
use super::score::{Score, Window};
use super::variation::Variation;
use super::worker::Worker;
use crate::game::Square;

/// A move at the root, with the last thing learnt about it that is fit to report.
#[derive(Clone)]
pub(super) struct RootMove {
    pub square: Square,
    pub score: Score,
    pub depth: i32,
    pub variation: Variation,
    pub nodes: u64,
}

impl Worker<'_> {
    /// The moves to choose from, best first by the evaluation. So there is always an answer.
    pub(super) fn root_moves(&mut self, root: &Node) -> Vec<RootMove> {
        let shared = self.shared;
        let mut moves: Vec<RootMove> = (root.position.legal_moves())
            .filter(|&square| shared.considers(square))
            .map(|square| RootMove {
                square,
                score: -self.enter_from_root(root, square).eval,
                depth: 0,
                variation: [square].into_iter().collect(),
                nodes: 0,
            })
            .collect();
        let tt_move = self.table.probe(&root.position).and_then(|entry| entry.best_move);
        moves.sort_by_key(|root_move| -root_move.score);
        if let Some(index) = moves.iter().position(|root_move| Some(root_move.square) == tt_move)
            && !moves[0].score.is_win()
        {
            moves[..=index].rotate_right(1);
        }
        moves
    }

    /// Searches `moves`, brings the best to the front, and returns its score or a bound on it.
    pub(super) fn search_root(
        &mut self,
        root: &Node,
        moves: &mut [RootMove],
        depth: i32,
        mut window: Window,
    ) -> Score {
        let ply = root.position.ply();
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let nodes_before = self.nodes;
            let square = moves[index].square;
            let child = self.enter_from_root(root, square);
            let score = if index == 0 {
                -self.search::<true>(&child, depth - 1, -window, false)
            } else {
                let late = || self.late_move(root, &child, square, index, window.alpha);
                let reduction = pruning::late_move_reduction(depth, true, false, late);
                self.search_late::<true>(&child, depth - 1, reduction, window, false)
            };
            let current = &mut moves[index];
            current.nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            // Pruning can hide a win from a later pass, but once proven it stays true.
            let forgot_win = current.score.is_win() && score < current.score;
            let score = if forgot_win { current.score } else { score };
            best = best.max(score);
            if score > window.alpha {
                if !forgot_win {
                    self.variations.extend(ply, square);
                    current.variation = self.variations.at(ply).clone();
                }
                (current.score, current.depth, window.alpha) = (score, depth, score);
                moves[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            } else if score.is_loss() {
                current.score = score;
            }
        }
        best
    }

    fn enter_from_root(&mut self, root: &Node, square: Square) -> Node {
        let mut child = *root;
        self.enter(root, square, MoveKind::new(&root.position, square), false, &mut child);
        child
    }
}
