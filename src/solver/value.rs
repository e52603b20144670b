//! The exact value of a position.

use std::fmt;
use std::ops::Neg;

use crate::eval::Wdl;
use crate::game::{Outcome, Player};

/// The result that a player gets with best play on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither can force a win.
    Draw,
    /// The player can force a win.
    Win,
}

impl Value {
    pub(crate) fn of(outcome: Outcome, player: Player) -> Value {
        match outcome {
            Outcome::Win(winner) if winner == player => Value::Win,
            Outcome::Win(_) => Value::Loss,
            Outcome::Draw => Value::Draw,
        }
    }

    /// The value that `chances` are certain of. Only a proof gives a chance of 1.
    ///
    /// ```
    /// use ninefold::{Position, Searcher, Value};
    ///
    /// let (_, chances) = Searcher::new(1)?.evaluate(&Position::start());
    /// assert_eq!(Value::proven_by(chances), None);
    /// # Ok::<(), ninefold::OutOfMemory>(())
    /// ```
    pub fn proven_by(chances: Wdl) -> Option<Value> {
        [Value::Win, Value::Draw, Value::Loss].into_iter().find(|value| value.chances() == chances)
    }

    pub(crate) const fn chances(self) -> Wdl {
        match self {
            Value::Win => Wdl { win: 1.0, draw: 0.0, loss: 0.0 },
            Value::Draw => Wdl { win: 0.0, draw: 1.0, loss: 0.0 },
            Value::Loss => Wdl { win: 0.0, draw: 0.0, loss: 1.0 },
        }
    }

    /// The name of a value that may not be known.
    pub(crate) fn name(value: Option<Value>) -> String {
        value.map_or("unknown".to_owned(), |value| value.to_string())
    }
}

/// The same result for the opponent.
impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Value::Loss => "loss",
            Value::Draw => "draw",
            Value::Win => "win",
        })
    }
}
