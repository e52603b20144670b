//! What a caller asks of a search.

use std::time::Duration;

use crate::game::Square;

/// When a search ends. The first limit that is reached ends it.
///
/// The default has none, and searches until it is stopped or has nothing left to learn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last depth to search, in plies.
    pub depth: Option<u32>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// The time to search for.
    pub move_time: Option<Duration>,
    /// The clock of the side to move, from which the search takes its share.
    pub clock: Option<Clock>,
    /// Ends the search on finding a win within this many plies, or on proving that there is none.
    pub mate: Option<u32>,
    /// The moves to choose from. If none of them is legal, all legal moves are.
    pub search_moves: Vec<Square>,
    /// No new iteration is begun after this many nodes.
    pub(crate) soft_nodes: Option<u64>,
    /// What the solver may spend on the value of an endgame, beyond its usual share.
    pub(crate) proof_nodes: u64,
    pub(crate) purpose: Purpose,
}

/// What a search's answer is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Its move may be played.
    #[default]
    Move,
    /// No level weakens it.
    Analysis,
    /// Only its first move and its score are wanted.
    Label,
}

impl Limits {
    /// A search to `plies` deep.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of `nodes` positions.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search that takes `time`.
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// What `ninefold analyse` takes when it is given no limit: 14 plies, and in an endgame up to
    /// two million nodes more for a proof.
    pub fn quick_analysis() -> Limits {
        Limits { proof_nodes: 2_000_000, ..Limits::depth(14) }
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time that may be spent. The caller keeps back what its own delays need.
    pub remaining: Duration,
    /// The time gained after each move.
    pub increment: Duration,
    /// How many moves `remaining` must last, if not the whole game.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that must last the whole game.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None }
    }
}
