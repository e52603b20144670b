//! What a review says of a move.

use crate::eval::Wdl;
use crate::game::{Fact, Position, Square};
use crate::solver::Value;

/// How bad a move is, by the share of the expected score that it gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`, which any change of a proven value is.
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
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// That player's chances.
    pub wdl: Wdl,
    /// The exact value, if it was proven.
    pub proven: Option<Value>,
}

impl Standing {
    pub(super) fn proven(value: Value) -> Standing {
        Standing { wdl: value.chances(), proven: Some(value) }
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

/// Why a move is marked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The play that punishes the move, from the opponent's reply. It is empty if the game is over.
    pub refutation: Vec<Square>,
    /// The play that the better move leads to, starting with that move.
    pub better_line: Vec<Square>,
    /// What happens in those two lines, in plain words.
    pub reason: String,
    /// The boards that the reason names, from 0 in reading order.
    pub boards: Vec<usize>,
}

/// The verdict of [`Searcher::review`](crate::Searcher::review) on one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveReview {
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub square: Square,
    /// How the mover stood before it.
    pub before: Standing,
    /// How the mover stands after it.
    pub after: Standing,
    /// A move that the engine rates higher.
    pub better: Option<Square>,
    /// How bad the move is, if it is bad enough to mark.
    pub mark: Option<Mark>,
    /// Every mark has one.
    pub explanation: Option<Explanation>,
    /// Whether every other move would be a blunder.
    pub is_only_move: bool,
    /// What the move does.
    pub facts: Vec<Fact>,
}

impl MoveReview {
    /// The expected score that the move gave away, from 0 to 1. With no better move it is 0.
    pub fn loss(&self) -> f64 {
        self.better.map_or(0.0, |_| self.before.loss_to(self.after))
    }
}
