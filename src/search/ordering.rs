//! Move ordering: a staged move picker.

use arrayvec::ArrayVec;

use super::history::MoveKind;
use super::node::Node;
use super::score::Score;
use super::tunables as t;
use super::worker::Worker;
use crate::game::{Grid, Position, Square};

/// A move, packed so that the better one is the larger number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(i64);

impl Candidate {
    fn new(priority: i32, estimate: Score, square: Square) -> Candidate {
        let estimate = i64::from(estimate.pack() as u16);
        let details = estimate << 16 | i64::from(square.code());
        Candidate(i64::from(priority) << 32 | details)
    }

    pub fn square(self) -> Square {
        Square::at((self.0 >> 4 & 15) as usize, (self.0 & 15) as usize)
    }

    /// What the evaluation is expected to be after the move, for the mover.
    pub fn estimate(self) -> Score {
        Score::unpack((self.0 >> 16) as i16)
    }
}

enum Stage {
    TtMove,
    Generate,
    Rest,
}

/// The TT move comes first. The others are looked at only if that one does not cut off.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Square>,
    candidates: ArrayVec<Candidate, 81>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(position: &Position, tt_move: Option<Square>) -> MovePicker {
        let tt_move = tt_move.filter(|&square| position.is_legal(square));
        MovePicker { stage: Stage::TtMove, tt_move, candidates: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker<'_>, node: &Node, depth: i32) -> Option<Candidate> {
        match (&self.stage, self.tt_move) {
            (Stage::TtMove, Some(tt_move)) => {
                self.stage = Stage::Generate;
                return Some(Candidate::new(0, node.eval, tt_move));
            }
            (Stage::Rest, _) => {}
            _ => {
                self.stage = Stage::Rest;
                self.generate(worker, node, depth);
            }
        }
        // An insertion sort would mispredict more than this branchless pass costs.
        let mut best = self.candidates.pop()?;
        for other in &mut self.candidates {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some(best)
    }

    #[inline(always)]
    fn generate(&mut self, worker: &mut Worker<'_>, node: &Node, depth: i32) {
        let position = &node.position;
        for board in position.playable() {
            for cell in safe_cells(position, board) {
                let square = Square::at(board, cell);
                if Some(square) != self.tt_move {
                    self.candidates.push(worker.score_move(node, square, depth));
                }
            }
        }
        // Every move loses at once, so any of them shows the score.
        if self.candidates.is_empty() && self.tt_move.is_none() {
            let any = position.legal_moves().next();
            self.candidates.extend(any.map(|square| Candidate::new(0, node.eval, square)));
        }
    }
}

/// The moves in a playable board that are not known to lose at once.
#[inline(always)]
pub(super) fn safe_cells(position: &Position, board: usize) -> Grid {
    position.empty_cells(board) & !position.losing_cells(board)
}

impl Worker<'_> {
    /// With depth to spare, asking the network about each move costs less than a bad order.
    #[inline(always)]
    fn score_move(&mut self, node: &Node, square: Square, depth: i32) -> Candidate {
        let kind = MoveKind::new(&node.position, square);
        let success = self.histories.moves.success(&node.position, square, kind);
        let (estimate, weight) = if depth >= t::preview_depth() {
            let mut child = *node;
            self.enter(node, square, kind, true, &mut child);
            (-child.eval, t::order_preview_history())
        } else {
            (node.eval + self.histories.moves.expected_gain(kind), t::order_history())
        };
        Candidate::new(estimate.value() * 2_048 + success * weight, estimate, square)
    }
}
