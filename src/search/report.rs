//! What a search tells its caller.

use std::time::Duration;

use super::contempt::Contempt;
use super::node::Node;
use super::root_move::{RootMove, proven_value, rank};
use super::score::Score;
use super::shared::Shared;
use super::table::Bound;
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

/// Which way an estimate may be off, when its search is not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreBound {
    /// The score is at least this.
    Lower,
    /// The score is at most this.
    Upper,
}

impl ScoreBound {
    /// `lower` or `upper`.
    pub fn name(self) -> &'static str {
        match self {
            ScoreBound::Lower => "lower",
            ScoreBound::Upper => "upper",
        }
    }
}

pub(super) const PROVEN_DRAW: (Evaluation, Wdl) =
    (Evaluation::Centipawns(0), Value::Draw.chances());

/// A line of play and its worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The legal moves that the search expects. There is at least one.
    ///
    /// A proven win or loss goes on to the end of the game.
    pub moves: Vec<Square>,
    /// The worth of the first move to its player.
    pub evaluation: Evaluation,
    /// The same as chances.
    pub wdl: Wdl,
    /// The depth to which the first move was searched.
    pub depth: u32,
    /// Set if the evaluation is only a bound.
    pub bound: Option<ScoreBound>,
    pub(crate) score: Score,
}

impl Line {
    /// The exact value of the first move, if it is proven.
    ///
    /// The first line of a report speaks for the position, so it is a draw only if no move wins.
    pub fn proven(&self) -> Option<Value> {
        Value::proven_by(self.wdl)
    }
}

/// The state of a search, during it or at its end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. A finished game has none.
    ///
    /// If an iteration is not finished, the lines that it has reached come before the shallower ones.
    pub lines: Vec<Line>,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// Whether it is proven that there is no win within [`Limits::mate`](super::Limits::mate).
    pub has_no_mate: bool,
    /// What a level plays, when the lines are at full strength.
    pub(crate) weakened: Option<Vec<Square>>,
    pub(crate) selective_depth: u32,
    pub(crate) per_mille_full: u32,
}

impl Report {
    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<Square> {
        self.line_to_play().first().copied()
    }

    pub(crate) fn line_to_play(&self) -> &[Square] {
        let best = self.lines.first().map(|line| &line.moves);
        self.weakened.as_ref().or(best).map_or(&[], Vec::as_slice)
    }

    /// The exact value of the position, if it is proven.
    pub fn proven(&self) -> Option<Value> {
        self.lines.first()?.proven()
    }

    pub(super) fn new(
        shared: &Shared<'_>,
        moves: &[RootMove],
        nodes: u64,
        furthest_ply: usize,
    ) -> Report {
        let mut ranked = Vec::from_iter(moves);
        ranked.sort_by_key(|root_move| (!root_move.score.is_win(), root_move.score.is_loss()));
        ranked[..shared.lines.min(moves.len())].sort_by_key(|root_move| rank(root_move));
        let is_drawn = proven_value(ranked.iter().copied()) == Some(Value::Draw);
        let lines = (ranked.iter().enumerate())
            .flat_map(|(index, root_move)| lines_of(shared, root_move, is_drawn || index > 0));
        Report {
            lines: lines.take(shared.lines).collect(),
            nodes,
            time: shared.start.elapsed(),
            has_no_mate: false,
            weakened: None,
            selective_depth: (furthest_ply - shared.root.ply()).max(1) as u32,
            per_mille_full: shared.table.per_mille_full(),
        }
    }
}

/// A line for each of the mirror images of `root_move` that the caller asked about.
fn lines_of(shared: &Shared<'_>, root_move: &RootMove, may_claim_draw: bool) -> Vec<Line> {
    let score = without_contempt(shared, root_move);
    let (evaluation, wdl) = match (root_move.is_drawn(), PROVEN_DRAW) {
        (true, drawn) if may_claim_draw => drawn,
        (true, (evaluation, wdl)) => (evaluation, wdl.unproven()),
        (false, _) => judge(&shared.root, shared.rules, shared.network, score),
    };
    let bound = match root_move.bound {
        _ if score.is_proof() || root_move.is_drawn() => None,
        Bound::Lower => Some(ScoreBound::Lower),
        Bound::Upper => Some(ScoreBound::Upper),
        Bound::Exact => None,
    };
    let (variation, depth) = (&root_move.variation, root_move.depth as u32);
    let mut lines: Vec<Line> = Vec::new();
    for mirror in shared.root.symmetries() {
        let turn = |&square: &Square| shared.orientation.inverse().square(mirror.square(square));
        let moves: Vec<Square> = variation.iter().map(turn).collect();
        let is_new = lines.iter().all(|line| line.moves[0] != moves[0] && !shared.distinct_moves);
        if is_new && shared.considers(mirror.square(root_move.square)) {
            lines.push(Line { moves, evaluation, wdl, depth, bound, score });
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
        (Evaluation::Win(plies()), Value::Win.chances())
    } else if score.is_loss() {
        (Evaluation::Loss(plies()), Value::Loss.chances())
    } else if node.is_settled() && node.eval == score {
        PROVEN_DRAW
    } else {
        let wdl = network.chances(rules, position.ply(), score.value());
        (Evaluation::Centipawns(wdl.centipawns()), wdl.unproven())
    }
}
