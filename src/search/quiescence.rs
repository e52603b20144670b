//! Quiescence search. Moves that win a board play the part of captures.

use super::history::MoveKind;
use super::node::Node;
use super::ordering::safe_cells;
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
        if node.eval >= window.beta || at_stake.is_empty() || node.is_settled() {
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
            for cell in position.winning_cells(board) & safe_cells(position, board) {
                let square = Square::at(board, cell);
                let kind = MoveKind::new(position, square);
                let alpha = window.alpha.max(best);
                if node.eval
                    + self.histories.moves.expected_gain(kind)
                    + pruning::margin(node, t::quiescence_margin())
                    <= alpha
                {
                    continue;
                }
                self.enter(node, square, kind, false, &mut child);
                best = best.max(-self.quiesce(&child, -Window { alpha, ..window }));
                if best >= window.beta {
                    return best;
                }
            }
        }
        best
    }
}
