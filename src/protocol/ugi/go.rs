//! What a `go` command asks for, and the limits that follow from it.

use std::time::Duration;

use super::flavour::Flavour;
use crate::game::{Player, Square};
use crate::protocol::clock::spendable;
use crate::search::{Clock, Limits, Purpose};

/// The depth searched when a `go` was meant to be limited, but no limit applies.
const FALLBACK_DEPTH: u32 = 10;
/// The same for `go solve`, which has no depth.
const FALLBACK_SOLVE_NODES: u64 = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub times: [Option<Duration>; 2],
    pub increments: [Option<Duration>; 2],
    pub moves_to_go: Option<u32>,
    pub mate: Option<u32>,
    pub search_moves: Vec<Square>,
    pub ponder: bool,
    pub infinite: bool,
    pub solve: bool,
    /// The words that were not understood, quoted.
    pub skipped: Vec<String>,
}

impl Go {
    /// Whether its `bestmove` waits for a `stop`.
    pub fn is_infinite(&self) -> bool {
        self.infinite || (self.names_no_limit() && !self.ponder && !self.solve)
    }

    /// Whether `ponderhit` leaves it nothing to go by, and so ends it.
    pub fn ends_on_ponder_hit(&self) -> bool {
        self.ponder && !self.infinite && !self.solve && self.names_no_limit()
    }

    fn names_no_limit(&self) -> bool {
        let bare = Go {
            search_moves: self.search_moves.clone(),
            ponder: self.ponder,
            solve: self.solve,
            ..Go::default()
        };
        *self == bare
    }

    pub fn limits(&self, side: Player, flavour: Flavour, overhead: Duration) -> Limits {
        let clock = self.times[side.index()].map(|time| Clock {
            remaining: spendable(time, overhead),
            increment: self.increments[side.index()].unwrap_or_default(),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 0),
        });
        let mut limits = Limits {
            depth: self.depth,
            nodes: self.nodes,
            move_time: self.move_time.filter(|_| !self.infinite),
            clock: clock.filter(|_| !self.infinite),
            mate: self.mate.map(|count| match flavour {
                Flavour::Ugi => count,
                Flavour::Uci => count.saturating_mul(2),
            }),
            ..Limits::default()
        };
        if self.solve {
            (limits.depth, limits.mate) = (None, None);
        }
        if limits == Limits::default() && !self.infinite && !self.names_no_limit() {
            limits = if self.solve {
                Limits::nodes(FALLBACK_SOLVE_NODES)
            } else {
                Limits::depth(FALLBACK_DEPTH)
            };
        }
        if self.is_infinite() {
            limits.purpose = Purpose::Analysis;
        }
        limits.search_moves.clone_from(&self.search_moves);
        limits
    }
}
