//! What a review says of a move.

use crate::eval::Wdl;
use crate::game::{Fact, Position, Square};
use crate::solver::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    /// The mark for a move that gives away this much of the expected score.
    pub(super) fn for_loss(loss: f64) -> Option<Mark> {
        let marks = [(Mark::Blunder, 0.25), (Mark::Mistake, 0.12), (Mark::Inaccuracy, 0.06)];
        marks.into_iter().find_map(|(mark, least)| (loss >= least).then_some(mark))
    }
}

/// How a position stands for one player.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub wdl: Wdl,
    pub proven: Option<Value>,
}

impl Standing {
    pub(super) fn proven(value: Value) -> Standing {
        let wdl = match value {
            Value::Win => Wdl::WIN,
            Value::Draw => Wdl::DRAW,
            Value::Loss => Wdl::LOSS,
        };
        Standing { wdl, proven: Some(value) }
    }

    pub(super) fn for_opponent(self) -> Standing {
        let Wdl { win, draw, loss } = self.wdl;
        Standing {
            wdl: Wdl { win: loss, draw, loss: win },
            proven: self.proven.map(|value| -value),
        }
    }

    /// How much of the expected score is gone in `after`.
    pub(super) fn loss_to(self, after: Standing) -> f64 {
        self.wdl.expected_score() - after.wdl.expected_score()
    }
}

/// The verdict on one move. Standings are the mover's.
pub(crate) struct MoveReview {
    pub position: Position,
    pub square: Square,
    pub before: Standing,
    pub after: Standing,
    pub better: Option<Square>,
    pub mark: Option<Mark>,
    pub facts: Vec<Fact>,
}

impl MoveReview {
    /// What the move gave away. The engine's own choice gives away nothing.
    pub(super) fn loss(&self) -> f64 {
        self.better.map_or(0.0, |_| self.before.loss_to(self.after))
    }
}
