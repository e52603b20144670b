//! Weighing a move against the best one, in one search that gives both the same depth.

use super::verdict::Mark;
use crate::game::{Position, Square};
use crate::search::{Limits, Line, Searcher, Signals};

/// A move that seems to give away this much of the expected score is weighed again.
const SUSPICIOUS_LOSS: f64 = 0.04;
/// With so many times the nodes.
const SECOND_LOOK_SHARE: u64 = 4;

pub(super) struct Weighing {
    /// It is `played`, if no other move seems better.
    pub best: Line,
    pub played: Line,
    /// Whether every other move seems to be a blunder.
    pub stands_alone: bool,
    /// Whether the proof of `best`, if it has one, holds for the position.
    pub covers_all_moves: bool,
}

pub(super) struct Scales<'a> {
    pub searcher: &'a mut Searcher,
    pub position: &'a Position,
    pub nodes: u64,
    pub signals: &'a Signals,
}

impl Scales<'_> {
    /// `played` must be the least of the moves that mirror it.
    pub fn weigh(&mut self, played: Square) -> Weighing {
        let first = self.weigh_with(played, self.nodes, None);
        let nodes = self.nodes.saturating_mul(SECOND_LOOK_SHARE);
        let is_proven = first.best.proven().is_some() && first.played.proven().is_some();
        if !is_proven && gap(&first.best, &first.played) >= SUSPICIOUS_LOSS {
            self.weigh_with(played, nodes, Some(first.best.moves[0]))
        } else {
            first
        }
    }

    pub fn line_of(&mut self, square: Square) -> Vec<Square> {
        self.search(vec![square], self.nodes).swap_remove(0).moves
    }

    /// Without a `rival`, it is the best of all the moves.
    fn weigh_with(&mut self, played: Square, nodes: u64, rival: Option<Square>) -> Weighing {
        let moves = match rival {
            Some(rival) => vec![rival, played],
            None => self.position.distinct_moves(),
        };
        let lines = self.search(moves, nodes);
        let Some(own) = lines.iter().find(|line| line.moves[0] == played) else {
            let pair = self.weigh_with(played, nodes, Some(lines[0].moves[0]));
            let is_proven = lines[0].proven().is_some();
            let best = if is_proven { lines[0].clone() } else { pair.best };
            return Weighing { best, covers_all_moves: is_proven, ..pair };
        };
        let is_blunder = |other: &Line| Mark::for_loss(gap(own, other)) == Some(Mark::Blunder);
        Weighing {
            best: lines[0].clone(),
            played: own.clone(),
            stands_alone: rival.is_none() && lines.get(1).is_some_and(is_blunder),
            covers_all_moves: rival.is_none(),
        }
    }

    /// The best two of `search_moves`. The last iteration is finished, so the nodes are only a guide.
    fn search(&mut self, search_moves: Vec<Square>, nodes: u64) -> Vec<Line> {
        let soft_nodes = Some(nodes / 2);
        let limits = Limits { search_moves, soft_nodes, ..Limits::nodes(nodes.saturating_mul(4)) };
        self.searcher.set_multi_pv(2);
        self.searcher.run(self.position, &limits, self.signals, None).lines
    }
}

fn gap(better: &Line, worse: &Line) -> f64 {
    better.wdl.expected_score() - worse.wdl.expected_score()
}
