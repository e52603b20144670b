//! Weaker opponents. They err as people do: they see only so far, and misjudge what they see.
//!
//! A level keeps no table and uses one thread, so its move depends only on the position and seed.

mod elo;
mod thinker;

pub(crate) use elo::ELO_RANGE;

use crate::game::{Position, Rules};

/// The level that is not weakened at all.
pub(crate) const FULL_STRENGTH: u8 = 10;

/// How well the engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// From 1 to [`FULL_STRENGTH`].
    Level(u8),
    /// A rating on the scale of the arena's ladder.
    Elo(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Level {
    /// How many plies ahead it sees.
    sight: u32,
    /// The percentage of its judgement that is the network's. The rest is a beginner's count.
    insight: i32,
    /// How far off its judgement of any one position may be.
    blur: i32,
}

/// The arena's ladder plays these, so a change here would move every rating.
const LEVELS: [Level; FULL_STRENGTH as usize - 1] = [
    Level { sight: 1, insight: 0, blur: 60 },
    Level { sight: 2, insight: 0, blur: 150 },
    Level { sight: 2, insight: 12, blur: 70 },
    Level { sight: 2, insight: 35, blur: 60 },
    Level { sight: 3, insight: 42, blur: 60 },
    Level { sight: 4, insight: 46, blur: 60 },
    Level { sight: 4, insight: 70, blur: 40 },
    Level { sight: 5, insight: 100, blur: 15 },
    Level { sight: 9, insight: 100, blur: 4 },
];

impl Strength {
    pub(super) fn is_full(self) -> bool {
        matches!(self, Strength::Level(FULL_STRENGTH..))
    }

    /// How it thinks about `position`, unless that is at full strength.
    pub(super) fn level(self, position: &Position, rules: Rules, seed: u64) -> Option<Level> {
        match self {
            Strength::Level(number) => LEVELS.get(usize::from(number.max(1)) - 1).copied(),
            Strength::Elo(rating) => Some(elo::level(rating, rules, position.key() ^ seed)),
        }
    }
}
