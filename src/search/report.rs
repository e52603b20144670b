//! What a search tells its caller.

use std::time::Duration;

use super::contempt::Contempt;
use super::node::Node;
use super::root_move::{RootMove, proven_value};
use super::score::Score;
use super::shared::Shared;
use crate::eval::{Evaluator, Network, Wdl};
use crate::game::{Position, Rules, Square};
use crate::solver::Value;

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// An estimate. The expected score is `1 / (1 + 10^(-cp / 400))`, counting a draw as half.
    Centipawns(i32),
    /// A proven win within this many plies.
    Win(u32),
    /// A proven loss within this many plies.
    Loss(u32),
}

pub(super) const PROVEN_DRAW: (Evaluation, Wdl) = (Evaluation::Centipawns(0), Wdl::DRAW);

/// A line of play and its worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The legal moves that the search expects. There is at least one.
    pub moves: Vec<Square>,
    /// The worth of the first move to its player.
    pub evaluation: Evaluation,
    /// The same as chances.
    pub wdl: Wdl,
    /// The depth to which the first move was searched.
    pub depth: u32,
    pub(crate) score: Score,
}

/// The state of a search, during it or at its end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. A finished game has none.
    pub lines: Vec<Line>,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    pub(crate) is_proven_draw: bool,
    pub(crate) selective_depth: u32,
    pub(crate) per_mille_full: u32,
}

impl Report {
    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<Square> {
        self.lines.first().map(|line| line.moves[0])
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }

    pub(super) fn new(
        shared: &Shared<'_>,
        moves: &[RootMove],
        nodes: u64,
        furthest_ply: usize,
    ) -> Report {
        let lines = moves.iter().flat_map(|root_move| lines_of(shared, root_move));
        Report {
            lines: lines.take(shared.lines).collect(),
            is_proven_draw: proven_value(moves) == Some(Value::Draw),
            nodes,
            time: shared.start.elapsed(),
            selective_depth: (furthest_ply - shared.root.ply()).max(1) as u32,
            per_mille_full: shared.table.slots.per_mille_full(),
        }
    }
}

/// A line for each of the mirror images of `root_move` that the caller asked about.
fn lines_of(shared: &Shared<'_>, root_move: &RootMove) -> Vec<Line> {
    let score = without_contempt(shared, root_move);
    let (evaluation, wdl) = if root_move.is_drawn() {
        PROVEN_DRAW
    } else {
        judge(&shared.root, shared.rules, shared.network, score)
    };
    let variation = finish_line(shared.root, &root_move.variation);
    let mut lines: Vec<Line> = Vec::new();
    for mirror in shared.root.symmetries() {
        let turn = |&square: &Square| shared.orientation.inverse().square(mirror.square(square));
        let moves: Vec<Square> = variation.iter().map(turn).collect();
        let is_new = lines.iter().all(|line| line.moves[0] != moves[0]);
        if is_new && shared.considers(mirror.square(root_move.square)) {
            lines.push(Line { moves, evaluation, wdl, depth: root_move.depth as u32, score });
        }
    }
    lines
}

fn without_contempt(shared: &Shared<'_>, root_move: &RootMove) -> Score {
    if shared.contempt == Contempt::default() {
        return root_move.score;
    }
    let leaf = root_move.variation.iter().fold(shared.root, |from, &square| from.after(square));
    let plain = Evaluator::new(shared.network, shared.rules, shared.simd).evaluate_afresh(&leaf);
    shared.contempt.undo(root_move.score, leaf, shared.rules, plain)
}

/// A score of `position` in the terms that callers see.
pub(super) fn judge(
    position: &Position,
    rules: Rules,
    network: &Network,
    score: Score,
) -> (Evaluation, Wdl) {
    let plies = || (score.final_ply() - position.ply()) as u32;
    let node = Node::new(*position, rules);
    if score.is_win() {
        (Evaluation::Win(plies()), Wdl::WIN)
    } else if score.is_loss() {
        (Evaluation::Loss(plies()), Wdl::LOSS)
    } else if node.is_settled() && node.eval == score {
        PROVEN_DRAW
    } else {
        let wdl = network.chances(rules, position.ply(), score.value());
        (Evaluation::Centipawns(wdl.centipawns()), wdl)
    }
}

/// The search stops one move short of a line of boards. This adds that move.
fn finish_line(root: Position, variation: &[Square]) -> Vec<Square> {
    let end = variation.iter().fold(root, |position, &square| position.after(square));
    variation.iter().copied().chain(end.winning_move()).collect()
}
