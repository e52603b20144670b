//! The searches that a tree is made of.

use anyhow::Result;
use ninefold::unstable::growing::LARGEST_SCORE;
use ninefold::unstable::training;
use ninefold::{Limits, Position, Rules, Searcher, Square};

use super::expansion::{Task, WIDE_PLIES};
use super::tree::Scored;

/// The best move, and one to stand for the rest.
const LINES: usize = 2;

pub struct Analyst {
    searcher: Searcher,
    /// For each new position.
    pub nodes: u64,
}

impl Analyst {
    pub fn new(rules: Rules, nodes: u64) -> Result<Analyst> {
        let mut searcher = Searcher::new((nodes / 100_000).clamp(1, 1_024) as usize)?;
        searcher.set_rules(rules);
        searcher.set_distinct_moves(true);
        Ok(Analyst { searcher, nodes })
    }

    pub fn perform(&mut self, Task { position, moves }: &Task) -> Vec<Scored> {
        let nodes = if moves.is_empty() { self.nodes } else { self.nodes.div_ceil(2) };
        self.best_moves(position, moves, lines_at(position), nodes)
    }

    /// The best `lines` of `moves`, or of all. It starts afresh, so a run that was killed makes the same tree.
    pub fn best_moves(
        &mut self,
        position: &Position,
        moves: &[Square],
        lines: usize,
        nodes: u64,
    ) -> Vec<Scored> {
        let mut limits = Limits::nodes(nodes);
        limits.search_moves = moves.to_vec();
        self.searcher.set_multi_pv(lines);
        self.searcher.new_game();
        // A later line may be from an earlier depth, and is no better for that.
        let mut most = LARGEST_SCORE;
        let lines = self.searcher.search(position, &limits).lines.into_iter().map(|line| {
            most = training::raw_score(&line).clamp(-LARGEST_SCORE, most);
            (line.moves[0], most)
        });
        lines.collect()
    }
}

pub fn lines_at(position: &Position) -> usize {
    if position.ply() < WIDE_PLIES { 81 } else { LINES }
}
