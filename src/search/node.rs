//! A position in the tree, with what is known of it before any search.

use super::score::Score;
use super::tunables as t;
use crate::game::{Outcome, Position, Rules, Square};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Position,
    /// The network's corrected guess, held within `floor` and `ceiling`.
    pub eval: Score,
    /// About how far a ply of search may lower `eval`. Pruning margins are multiples of it.
    pub margin_unit: i32,
    /// The true score is no lower.
    pub floor: Score,
    /// The true score is no higher.
    pub ceiling: Score,
}

impl Node {
    /// A node whose `eval` is still to be set, unless it is settled.
    pub fn new(position: Position, rules: Rules) -> Node {
        let (floor, ceiling) = bounds(&position, rules);
        Node { position, eval: floor, margin_unit: 1, floor, ceiling }
    }

    /// Becomes what `new` makes of the position after a move.
    ///
    /// It works in place, since copying a position just after writing to it stalls the processor.
    #[inline(always)]
    pub fn become_child(&mut self, parent: &Node, square: Square, rules: Rules) {
        self.position.follow(&parent.position, square);
        (self.floor, self.ceiling) = bounds(&self.position, rules);
        self.eval = self.floor;
    }

    /// Whether the true score is known without search.
    pub fn is_settled(&self) -> bool {
        self.floor >= self.ceiling
    }

    /// Narrows the bounds to what is proven by other means.
    pub fn confine(&mut self, floor: Score, ceiling: Score) {
        (self.floor, self.ceiling) = (self.floor.max(floor), self.ceiling.min(ceiling));
        self.set_eval(self.eval);
    }

    /// Moves `eval` and `margin_unit` toward the parent's, since part of any jump between them is noise.
    #[inline(always)]
    pub fn smooth(&mut self, parent: &Node) {
        if !self.is_settled() {
            let gain = (-self.eval - parent.eval).clamp(-t::smoothing_cap(), t::smoothing_cap());
            let share = if gain > 0 { t::smoothing_gain() } else { t::smoothing_loss() };
            self.set_eval(Score::guess(self.eval.value() + gain * share / 64));
            self.margin_unit +=
                (parent.margin_unit - self.margin_unit) * t::smoothing_margin() / 64;
        }
    }

    pub fn set_eval(&mut self, eval: Score) {
        self.eval = self.bounded(eval);
    }

    pub fn bounded(&self, score: Score) -> Score {
        score.max(self.floor).min(self.ceiling)
    }
}

#[inline(always)]
fn bounds(position: &Position, rules: Rules) -> (Score, Score) {
    let (side, ply) = (position.side_to_move(), position.ply());
    let score = |outcome: Outcome, win_at: usize, loss_at: usize| match outcome {
        Outcome::Win(winner) if winner == side => Score::win_at(win_at),
        Outcome::Win(_) => Score::loss_at(loss_at),
        Outcome::Draw => Score::DRAW,
    };
    if let Some(outcome) = position.outcome(rules) {
        return (score(outcome, ply, ply), score(outcome, ply, ply));
    }
    if position.wins_at_once() {
        return (Score::win_at(ply + 1), Score::win_at(ply + 1));
    }
    let (worst, best) = (position.best_case(!side, rules), position.best_case(side, rules));
    let latest = if worst == best { ply + position.most_plies_left() } else { 81 };
    (score(worst, latest, ply + 1), score(best, ply + 1, latest))
}
