//! What all the threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use web_time::Instant;

use super::contempt::Contempt;
use super::limits::Limits;
use super::signals::Signals;
use super::time::Deadlines;
use crate::eval::{Network, SimdPath};
use crate::game::{Position, Rules, Square, Symmetry};
use crate::hash_table::HashTable;

pub(super) struct Shared<'a> {
    /// The caller's position, turned by `orientation`.
    pub root: Position,
    pub orientation: Symmetry,
    pub rules: Rules,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub table: &'a HashTable,
    pub network: &'a Network,
    pub simd: SimdPath,
    pub lines: usize,
    /// Whether moves that mirror each other share one line.
    pub distinct_moves: bool,
    pub contempt: Contempt,
    pub has_helpers: bool,
    pub start: Instant,
    pub deadlines: Deadlines,
    /// The nodes that threads have handed in so far.
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

impl Shared<'_> {
    /// The time charged to our clock. While pondering, it does not run.
    pub fn clock_time(&self) -> Option<Duration> {
        self.signals.clock_start(self.start).map(|start| start.elapsed())
    }

    /// Whether it is analysis that someone may watch, and not a search for one move by a deadline.
    pub fn is_watched(&self) -> bool {
        let has_budget = self.limits.is_timed() || self.limits.nodes.is_some();
        self.limits.soft_nodes.is_none() && (self.lines > 1 || !has_budget)
    }

    /// Whether the legal move `square` is one that the caller wants looked at.
    pub fn considers(&self, square: Square) -> bool {
        let wanted = || self.limits.search_moves.iter().map(|&own| self.orientation.square(own));
        wanted().any(|other| other == square) || !wanted().any(|other| self.root.is_legal(other))
    }

    /// Whether the caller or the clock has ended the search.
    pub fn is_cut_short(&self) -> bool {
        self.deadlines.is_cut_short(self.signals, self.start)
    }
}
