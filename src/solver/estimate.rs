//! How hard a question looks before it is searched.

use crate::game::Position;

/// The work that seems to be left in proving that the side to move gets its way, and in refuting
/// that. Zero means done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Costs {
    pub prove: f32,
    pub refute: f32,
}

/// Estimates stay below this, so that infinity only ever means "impossible".
pub(super) const LARGEST_COST: f32 = 1e30;

/// The score at which a win is as easy to prove as to refute.
const WINNING_SCORE: f32 = 200.0;
/// A lead says no more once it is this large.
const LARGEST_LEAD: f32 = 600.0;
const DOUBLINGS_PER_SCORE: f32 = 0.012;
const DOUBLINGS_PER_EMPTY_CELL: f32 = 0.5;

impl Costs {
    pub const PROVEN: Costs = Costs { prove: 0.0, refute: f32::INFINITY };
    pub const REFUTED: Costs = Costs { prove: f32::INFINITY, refute: 0.0 };
    pub const UNLIMITED: Costs = Costs { prove: f32::INFINITY, refute: f32::INFINITY };

    pub fn is_known(self) -> bool {
        self.prove == 0.0 || self.refute == 0.0
    }

    /// From the network's `score` for the side to move, who needs a win or else only a draw.
    pub fn estimate(position: &Position, score: i32, needs_win: bool) -> Costs {
        let bar = if needs_win { WINNING_SCORE } else { -WINNING_SCORE };
        let lead = (score as f32 - bar).clamp(-LARGEST_LEAD, LARGEST_LEAD) * DOUBLINGS_PER_SCORE;
        let size = position.most_plies_left() as f32 * DOUBLINGS_PER_EMPTY_CELL;
        // One good move proves it, but a refutation must answer them all.
        let answers = (position.move_count() + 1) as f32 / 2.0;
        Costs { prove: exp2(size - lead), refute: exp2(size + lead) * answers }
    }
}

/// A rough power of two that, unlike the system's, is quick and the same on every platform.
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as u32)
}
