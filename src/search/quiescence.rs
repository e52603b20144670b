//! Quiescence search. Moves that win a board play the part of captures.

use super::node::Node;
use super::score::{Score, Window};
use super::worker::Worker;
use super::{pruning, tunables as t};
use crate::game::Square;

impl Worker<'_> {
    /// Stands pat on the evaluation, unless a move that wins a board does better.
    #[inline(always)]
    pub(super) fn quiesce(&mut self, node: &Node, window: Window) -> Score {
        let position = &node.position;
        let at_stake = position.playable() & position.threatened(position.side_to_move());
        let is_hopeless = node.eval + pruning::margin(node, t::quiescence_margin()) <= window.alpha;
        if (node.eval >= window.beta) | at_stake.is_empty() | is_hopeless | node.is_settled() {
            return node.eval;
        }
        self.evaluator.kernel().accelerate(
            #[inline(always)]
            move || self.win_boards(node, window),
        )
    }

    #[inline(always)]
    fn win_boards(&mut self, node: &Node, window: Window) -> Score {
        let position = &node.position;
        let (mut best, mut child) = (node.eval, *node);
        for board in position.playable() & position.threatened(position.side_to_move()) {
            for cell in position.winning_cells(board) & position.safe_cells(board) {
                let square = Square::at(board, cell);
                let alpha = window.alpha.max(best);
                self.enter(node, square, 0, &mut child);
                child.smooth(node);
                best = best.max(-self.quiesce(&child, -Window { alpha, ..window }));
                if best >= window.beta {
                    return best;
                }
            }
        }
        best
    }
}
