//! Playing a proven line out to the end of the game.
//!
//! The search's own line stops wherever the table, the solver or the rules gave the proof.

use super::limits::Purpose;
use super::mate::MateQuestion;
use super::node::Node;
use super::root_move::RootMove;
use super::variation::Variation;
use super::worker::Worker;
use crate::game::{Outcome, Square};
use crate::solver::Value;

/// A line may take as many nodes as the search has, and so many more.
const SPARE_NODES: u64 = 100_000;
/// A search that has been stopped goes on for a sixteenth of its nodes, within these limits.
const GRACE_NODES: [u64; 2] = [2_000, 50_000];

impl Worker<'_> {
    /// Completes the proven lines among those that will be reported.
    pub(super) fn complete_mate_lines(&mut self, moves: &mut [RootMove]) {
        if self.shared.limits.purpose == Purpose::Label {
            return;
        }
        let wins = moves.iter().filter(|root_move| root_move.score.is_win()).count();
        let guesses = moves.iter().filter(|root_move| !root_move.score.is_proof()).count();
        let mut losses_shown = self.shared.lines.saturating_sub(wins + guesses);
        let mut wins_shown = self.shared.lines;
        for root_move in moves.iter_mut().filter(|root_move| root_move.score.is_proof()) {
            let left = if root_move.score.is_win() { &mut wins_shown } else { &mut losses_shown };
            if *left > 0 {
                *left -= 1;
                self.complete(root_move);
            }
        }
    }

    /// The same for the search's answer, which may overrun a limit a little.
    pub(super) fn complete_last_mate_lines(&mut self, moves: &mut [RootMove]) {
        let [least, most] = GRACE_NODES;
        let lines = self.shared.lines.min(moves.len()) as u64;
        self.allow_overrun((self.nodes / 16).clamp(least * lines, most.max(least * lines)));
        self.complete_mate_lines(moves);
    }

    fn complete(&mut self, root_move: &mut RootMove) {
        let (root, score) = (self.shared.root, root_move.score);
        let question = MateQuestion {
            attacker: if score.is_win() { root.side_to_move() } else { !root.side_to_move() },
            last_ply: score.final_ply(),
            node_limit: 2 * self.nodes + SPARE_NODES,
        };
        let end = root_move.variation.iter().fold(root, |from, &square| from.after(square));
        let is_won = end.outcome(self.shared.rules) == Some(Outcome::Win(question.attacker));
        if is_won && end.ply() <= question.last_ply {
            return;
        }
        let mut line: Variation = [root_move.square].into_iter().collect();
        let root = self.enter_root();
        let mut node = self.child(&root, root_move.square);
        while !node.position.is_over() {
            let hint = root_move.variation.strip_prefix(&line[..]).and_then(<[Square]>::first);
            let Some(square) = self.next_move(&node, hint.copied(), question) else { break };
            line.push(square);
            node = self.child(&node, square);
        }
        root_move.variation = line;
    }

    /// A move that keeps the attacker's win in time, or else the defender's best try.
    fn next_move(
        &mut self,
        node: &Node,
        hint: Option<Square>,
        question: MateQuestion,
    ) -> Option<Square> {
        let position = &node.position;
        if position.side_to_move() != question.attacker {
            let best = || position.legal_moves().min_by_key(|&reply| self.child(node, reply).eval);
            return hint.or_else(best);
        }
        if let Some(square) = position.winning_move() {
            return Some(square);
        }
        // The solver knows no distances, so its move will do only if every win is in time.
        let is_any_in_time = position.ply() + position.most_plies_left() <= question.last_ply;
        if is_any_in_time && !self.table_shows_mate(position, question) {
            let mut budget = question.node_limit.saturating_sub(self.nodes);
            return self
                .consult(&mut budget, |solver| solver.move_that_keeps(position, Value::Win));
        }
        self.deciding_move(node, hint, question)?
    }
}
