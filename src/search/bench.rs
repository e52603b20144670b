//! A fixed set of searches. Its node count is the search's fingerprint, and its time the speed.

use std::time::Duration;

use super::{Limits, Searcher};
use crate::eval::SimdPath;
use crate::game::{Position, Rules};

pub(crate) const DEFAULT_DEPTH: u32 = 19;

/// Positions from self-play, from the opening to the ending.
const POSITIONS: &str = include_str!("bench.txt");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bench {
    pub simd: SimdPath,
    pub nodes: u64,
    pub time: Duration,
}

/// Searches each position under each rule set.
pub(crate) fn run(searcher: &mut Searcher, depth: u32) -> Bench {
    let mut bench = Bench { simd: searcher.simd(), nodes: 0, time: Duration::ZERO };
    for &rules in Rules::ALL {
        searcher.set_rules(rules);
        for fen in POSITIONS.lines() {
            let position: Position = fen.parse().expect("the bench positions are valid");
            searcher.new_game();
            let report = searcher.search(&position, &Limits::depth(depth));
            bench.nodes += report.nodes;
            bench.time += report.time;
        }
    }
    bench
}
