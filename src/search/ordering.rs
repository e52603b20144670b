//! Move ordering: a staged move picker, led by the network's policy and the histories.
//!
//! Moves are ranked by their regret: how much worse than the best one they are expected to be, in
//! 64ths of the node's margin unit. A board's moves are scored all at once, in one SIMD register.

use super::lanes::{LANES, lanes};
use super::node::Node;
use super::score::Score;
use super::tunables as t;
use super::worker::Worker;
use crate::eval::NAT;
use crate::game::{Grid, Position, Square};

pub(super) struct Candidate {
    pub square: Square,
    pub regret: i32,
}

/// The cells of a board, or the boards, each packed as its regret above its place.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Queue([u16; LANES]);

impl Queue {
    const ABSENT: u16 = u16::MAX;
    const EMPTY: Queue = Queue([Queue::ABSENT; LANES]);
    const LEAST_REGRET: i32 = -1_024;
    const GREATEST_REGRET: i32 = 3_000;

    #[inline(always)]
    fn new(places: Grid, regrets: [i32; LANES]) -> Queue {
        Queue(lanes(|place| {
            let is_absent = places.bits() & 1 << place == 0;
            Queue::pack(place, regrets[place]) | u16::from(is_absent).wrapping_neg()
        }))
    }

    #[inline(always)]
    fn pack(place: usize, regret: i32) -> u16 {
        let regret = regret.clamp(Queue::LEAST_REGRET, Queue::GREATEST_REGRET);
        ((regret - Queue::LEAST_REGRET) << 4) as u16 | place as u16
    }

    /// The place with the least regret, and that regret.
    #[inline(always)]
    fn first(&self) -> Option<(usize, i32)> {
        let least = self.0.into_iter().fold(Queue::ABSENT, u16::min);
        let regret = i32::from(least >> 4) + Queue::LEAST_REGRET;
        (least != Queue::ABSENT).then_some((usize::from(least & 15), regret))
    }

    /// It writes the whole register, since reading it back after writing one lane would stall. It finds
    /// the lane by what it holds, since the compiler would turn a test of its number into a jump.
    #[inline(always)]
    fn replace(&mut self, place: usize, regret: Option<i32>) {
        let packed = regret.map_or(Queue::ABSENT, |regret| Queue::pack(place, regret));
        self.0 =
            lanes(|lane| if self.0[lane] & 15 == place as u16 { packed } else { self.0[lane] });
    }

    #[inline(always)]
    fn take(&mut self, board: usize) -> Option<Candidate> {
        let (cell, regret) = self.first()?;
        self.replace(cell, None);
        Some(Candidate { square: Square::at(board, cell), regret })
    }
}

#[expect(clippy::large_enum_variant, reason = "it is on the stack, and never moved")]
enum Stage {
    TtMove,
    Generate,
    /// There is one playable board.
    Forced {
        board: usize,
        cells: Queue,
    },
    Free(FreeMoves),
    Done,
}

/// The TT move comes first. The others are looked at only if that one does not cut off.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Square>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(position: &Position, tt_move: Option<Square>) -> MovePicker {
        let tt_move = tt_move.filter(|&square| position.is_legal(square));
        MovePicker { stage: Stage::TtMove, tt_move }
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker<'_>, node: &Node) -> Option<Candidate> {
        if let (Stage::TtMove, Some(square)) = (&self.stage, self.tt_move) {
            self.stage = Stage::Generate;
            return Some(Candidate { square, regret: 0 });
        }
        if let Stage::TtMove | Stage::Generate = self.stage
            && !self.generate(worker, node)
        {
            // Every move loses at once, so any of them shows the score.
            self.stage = Stage::Done;
            let square = node.position.legal_moves().next().filter(|_| self.tt_move.is_none())?;
            return Some(Candidate { square, regret: 0 });
        }
        match &mut self.stage {
            Stage::Forced { board, cells } => cells.take(*board),
            Stage::Free(moves) => moves.next(worker, &node.position, self.tt_move),
            Stage::TtMove | Stage::Generate | Stage::Done => None,
        }
    }

    /// Returns whether there is a move that does not lose at once.
    #[inline(always)]
    fn generate(&mut self, worker: &mut Worker<'_>, node: &Node) -> bool {
        let position = &node.position;
        if let Some(board) = position.forced_board() {
            if position.safe_cells(board).is_empty() {
                return false;
            }
            let cells = worker.cell_regrets(position, board, 0, self.tt_move);
            self.stage = Stage::Forced { board, cells };
        } else {
            let is_safe = |&board: &usize| !position.safe_cells(board).is_empty();
            let unscored: Grid = position.playable().into_iter().filter(is_safe).collect();
            if unscored.is_empty() {
                return false;
            }
            let boards = Queue::new(unscored, worker.board_regrets(node, unscored));
            self.stage = Stage::Free(FreeMoves { boards, cells: [Queue::EMPTY; 9], unscored });
        }
        true
    }
}

/// In a free move, a board's cells are scored only when its turn comes.
struct FreeMoves {
    /// Each board has the regret of its next move, or its own until its moves are scored.
    boards: Queue,
    cells: [Queue; 9],
    unscored: Grid,
}

impl FreeMoves {
    #[inline(always)]
    fn next(
        &mut self,
        worker: &mut Worker<'_>,
        position: &Position,
        tt_move: Option<Square>,
    ) -> Option<Candidate> {
        loop {
            let (board, regret) = self.boards.first()?;
            let cells = &mut self.cells[board];
            if self.unscored.contains(board) {
                self.unscored = self.unscored & !Grid::only(board);
                *cells = worker.cell_regrets(position, board, regret, tt_move);
            }
            let candidate = cells.take(board);
            self.boards.replace(board, cells.first().map(|(_, regret)| regret));
            if candidate.is_some() {
                return candidate;
            }
        }
    }
}

impl Worker<'_> {
    /// The safe moves in `board`, but for the TT move.
    #[inline(always)]
    fn cell_regrets(
        &mut self,
        position: &Position,
        board: usize,
        board_regret: i32,
        tt_move: Option<Square>,
    ) -> Queue {
        let cells = position.safe_cells(board);
        let history = self.histories.moves.scores(position, board);
        let logits = self.evaluator.at(position).policy(position, board);
        let merits: [i32; LANES] = lanes(|cell| {
            let merit = (logits[cell] * t::order_policy() + history[cell]) >> NAT.ilog2();
            if cells.bits() & 1 << cell == 0 { i32::from(i16::MIN) } else { merit }
        });
        let best = merits.into_iter().fold(i32::MIN, i32::max);
        let tried = tt_move.filter(|square| square.board() == board);
        let untried = cells & !tried.map_or(Grid::EMPTY, |square| Grid::only(square.cell()));
        Queue::new(untried, lanes(|cell| board_regret + best - merits[cell]))
    }

    /// In a free move, each board is judged as if the mover had been sent there.
    #[inline(always)]
    fn board_regrets(&mut self, node: &Node, boards: Grid) -> [i32; LANES] {
        let evaluator = self.evaluator.at(&node.position);
        let (mut scores, mut best) = ([Score::DRAW; LANES], -Score::INFINITE);
        for board in boards {
            scores[board] = Score::guess(evaluator.score_in(&node.position, board));
            best = best.max(scores[board]);
        }
        let scale = (t::order_board() << 8) / node.margin_unit;
        lanes(|board| ((best - scores[board]) * scale) >> 8)
    }
}
