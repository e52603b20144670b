//! The two players.

use std::fmt;
use std::ops::Not;

/// One of the two players. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Player 1, or White in UCI's words.
    X,
    /// Player 2, or Black in UCI's words.
    O,
}

impl Player {
    /// Both players, in the order of their first moves.
    pub const BOTH: [Player; 2] = [Player::X, Player::O];

    /// 0 for X and 1 for O.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The player's mark in lower case.
    pub(crate) const fn letter(self) -> char {
        match self {
            Player::X => 'x',
            Player::O => 'o',
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| player.letter() == letter.to_ascii_lowercase())
    }
}

impl Not for Player {
    type Output = Player;

    fn not(self) -> Player {
        match self {
            Player::X => Player::O,
            Player::O => Player::X,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().to_ascii_uppercase().fmt(f)
    }
}
