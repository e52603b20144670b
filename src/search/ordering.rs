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

    /// It writes the whole register, since reading it back after writing one lane would stall.
    #[inline(always)]
    fn set(&mut self, place: usize, regret: Option<i32>) {
        let packed = regret.map_or(Queue::ABSENT, |regret| Queue::pack(place, regret));
        self.0 = lanes(|lane| if lane as u16 == place as u16 { packed } else { self.0[lane] });
    }
}

enum Stage {
    TtMove,
    Generate,
    /// There is one playable board.
    Forced(usize),
    Free,
    Done,
}

/// The TT move comes first. The others are looked at only if that one does not cut off, and in a
/// free move, each board only when its turn comes.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Square>,
    /// Each board has the regret of its next move, or its own until its moves are scored.
    boards: Queue,
    /// A board's moves, once they are scored.
    cells: [Option<Queue>; 9],
}

impl MovePicker {
    #[inline(always)]
    pub fn new(position: &Position, tt_move: Option<Square>) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move: tt_move.filter(|&square| position.is_legal(square)),
            boards: Queue::EMPTY,
            cells: [const { None }; 9],
        }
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
            let square = node.position.legal_moves().next().filter(|_| self.tt_move.is_none())?;
            return Some(Candidate { square, regret: 0 });
        }
        match self.stage {
            Stage::Forced(board) => self.take(board),
            Stage::Free => self.next_free(worker, node),
            _ => None,
        }
    }

    /// Returns whether there is a move that does not lose at once.
    #[inline(always)]
    fn generate(&mut self, worker: &mut Worker<'_>, node: &Node) -> bool {
        let position = &node.position;
        self.stage = Stage::Done;
        if let Some(board) = position.forced_board() {
            if !position.safe_cells(board).is_empty() {
                self.score_cells(worker, position, board, 0);
                self.stage = Stage::Forced(board);
            }
        } else {
            let is_safe = |&board: &usize| !position.safe_cells(board).is_empty();
            let boards: Grid = position.playable().into_iter().filter(is_safe).collect();
            if !boards.is_empty() {
                self.boards = Queue::new(boards, worker.board_regrets(node, boards));
                self.stage = Stage::Free;
            }
        }
        !matches!(self.stage, Stage::Done)
    }

    #[inline(always)]
    fn next_free(&mut self, worker: &mut Worker<'_>, node: &Node) -> Option<Candidate> {
        loop {
            let (board, regret) = self.boards.first()?;
            if self.cells[board].is_none() {
                self.score_cells(worker, &node.position, board, regret);
            }
            let candidate = self.take(board);
            let next = self.cells[board].as_ref().and_then(Queue::first);
            self.boards.set(board, next.map(|(_, regret)| regret));
            if candidate.is_some() {
                return candidate;
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, board: usize) -> Option<Candidate> {
        let cells = self.cells[board].as_mut()?;
        let (cell, regret) = cells.first()?;
        cells.set(cell, None);
        Some(Candidate { square: Square::at(board, cell), regret })
    }

    #[inline(always)]
    fn score_cells(
        &mut self,
        worker: &mut Worker<'_>,
        position: &Position,
        board: usize,
        board_regret: i32,
    ) {
        let cells = position.safe_cells(board);
        let logits = worker.evaluator.at(position).policy(position, board);
        let history = worker.histories.moves.scores(position, board);
        let merits: [i32; LANES] = lanes(|cell| {
            let merit = (logits[cell] * t::order_policy() + history[cell]) >> NAT.ilog2();
            if cells.bits() & 1 << cell == 0 { i32::from(i16::MIN) } else { merit }
        });
        let best = merits.into_iter().fold(i32::MIN, i32::max);
        let tried = self.tt_move.filter(|square| square.board() == board);
        let untried = cells & !tried.map_or(Grid::EMPTY, |square| Grid::only(square.cell()));
        self.cells[board] =
            Some(Queue::new(untried, lanes(|cell| board_regret + best - merits[cell])));
    }
}

impl Worker<'_> {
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
