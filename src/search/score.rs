//! Scores and windows.

use std::ops::{Add, Neg, Sub};

/// The worth of a position to the side to move: a guess, or a proven win or loss.
///
/// A guess is in the network's units. A proof carries its distance in plies from the start of
/// the game and not from the root, so it passes up the tree unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(i32);

const WIN: i32 = 30_000;
const LARGEST_GUESS: i32 = 4_000;

impl Score {
    pub const DRAW: Score = Score(0);
    pub const INFINITE: Score = Score(WIN + 1);

    pub fn guess(value: i32) -> Score {
        Score(value.clamp(-LARGEST_GUESS, LARGEST_GUESS))
    }

    /// The side to move has won by the time that `ply` moves stand on the board.
    pub const fn win_at(ply: usize) -> Score {
        Score(WIN - ply as i32)
    }

    pub const fn loss_at(ply: usize) -> Score {
        Score(ply as i32 - WIN)
    }

    pub const fn is_win(self) -> bool {
        self.0 > WIN / 2
    }

    pub const fn is_loss(self) -> bool {
        self.0 < -WIN / 2
    }

    pub const fn is_proof(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The ply at which a proven game ends.
    pub const fn final_ply(self) -> usize {
        (WIN - self.0.abs()) as usize
    }

    /// A proof `plies` further from its end. A guess stays as it is.
    pub const fn delayed(self, plies: i32) -> Score {
        if self.is_proof() { Score(self.0 - self.0.signum() * plies) } else { self }
    }

    /// So many sixty-fourths of the way to `other`. Neither may be a proof.
    pub const fn toward(self, other: Score, sixty_fourths: i32) -> Score {
        Score(self.0 + (((other.0 - self.0) * sixty_fourths) >> 6))
    }

    pub const fn value(self) -> i32 {
        self.0
    }

    pub const fn pack(self) -> i16 {
        self.0 as i16
    }

    pub const fn unpack(packed: i16) -> Score {
        Score(packed as i32)
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Score;

    fn add(self, margin: i32) -> Score {
        Score(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    fn sub(self, margin: i32) -> Score {
        Score(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    fn sub(self, other: Score) -> i32 {
        self.0 - other.0
    }
}

/// The open range of scores that matter to the caller.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Window = Window { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The window that only asks whether the score is above `alpha`.
    pub fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }
}

/// The same window for the opponent.
impl Neg for Window {
    type Output = Window;

    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
