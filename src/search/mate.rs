//! Whether a player wins by a given ply. Nothing is pruned on a guess, so a "no" is true as well.

use super::node::Node;
use super::ordering::MovePicker;
use super::root_move::RootMove;
use super::score::Score;
use super::worker::Worker;
use crate::game::{Outcome, Player, Position, Square, scramble};
use crate::hash_table::Stored;

/// Keeps these answers apart from the search's entries and the solver's.
const MATE_SALT: u64 = 0x2545_f491_4f6c_dd1d;
const NO: u64 = 1;
const YES: u64 = 2;

/// Does `attacker` win by the time that `last_ply` moves stand on the board?
#[derive(Clone, Copy)]
pub(super) struct MateQuestion {
    pub attacker: Player,
    pub last_ply: usize,
    /// It is given up once the worker has visited so many nodes.
    pub node_limit: u64,
}

impl MateQuestion {
    fn score(self) -> Score {
        Score::win_at(self.last_ply)
    }

    /// Positions that play alike may have different numbers of marks, so it counts the plies left.
    fn key(self, position: &Position) -> u64 {
        let plies_left = (self.last_ply - position.ply()) as u64;
        position.key() ^ scramble(MATE_SALT ^ (plies_left << 1 | self.attacker as u64))
    }
}

impl Worker<'_> {
    /// Looks for a win within `plies`, and brings it to the front. Returns whether there is one,
    /// unless `budget` runs out. The table keeps what an unfinished try has found.
    pub(super) fn find_mate(
        &mut self,
        root: &Node,
        moves: &mut [RootMove],
        plies: u32,
        budget: u64,
    ) -> Option<bool> {
        let question = MateQuestion {
            attacker: root.position.side_to_move(),
            last_ply: root.position.ply() + root.position.most_plies_left().min(plies as usize),
            node_limit: self.nodes.saturating_add(budget),
        };
        for index in 0..moves.len() {
            let mut child = self.child(root, moves[index].square);
            child.confine(-moves[index].ceiling, -moves[index].floor);
            if self.mates(&child, question)? {
                moves[index].prove_at_least(question.score());
                moves[index].depth = (question.last_ply - root.position.ply()) as i32;
                moves[..=index].rotate_right(1);
                return Some(true);
            }
        }
        Some(false)
    }

    /// The first move, starting with `hint`, that gives the side to move the answer that it wants.
    pub(super) fn deciding_move(
        &mut self,
        node: &Node,
        hint: Option<Square>,
        question: MateQuestion,
    ) -> Option<Option<Square>> {
        let position = &node.position;
        let attacks = position.side_to_move() == question.attacker;
        let tt_move = || self.table.probe(position, i32::MAX)?.best_move;
        let mut picker = MovePicker::new(position, hint.or_else(tt_move));
        while let Some(candidate) = picker.next(self, node) {
            let child = self.child(node, candidate.square);
            if self.mates(&child, question)? == attacks {
                return Some(Some(candidate.square));
            }
        }
        Some(None)
    }

    /// Whether the search has already proven a "yes" for `position`.
    pub(super) fn table_shows_mate(&self, position: &Position, question: MateQuestion) -> bool {
        self.table.probe(position, i32::MAX).is_some_and(|entry| {
            let attacks = position.side_to_move() == question.attacker;
            let score = if attacks { entry.score } else { -entry.score };
            score >= question.score() && entry.bound.decides(entry.score, Score::DRAW)
        })
    }

    fn mates(&mut self, node: &Node, question: MateQuestion) -> Option<bool> {
        if let Some(answer) = self.plain_answer(node, question) {
            return Some(answer);
        }
        let (table, key) = (self.shared.table, question.key(&node.position));
        if let Some(stored) = table.probe(key) {
            return Some(stored == YES);
        }
        if self.table_shows_mate(&node.position, question) {
            return Some(true);
        }
        if self.must_stop() || self.nodes >= question.node_limit {
            return None;
        }
        let (attacks, before) = (node.position.side_to_move() == question.attacker, self.nodes);
        let answer = self.deciding_move(node, None, question)?.is_some() == attacks;
        let priority = (self.nodes - before).max(1).ilog2().into();
        table.store(key, |_| Some(Stored { data: if answer { YES } else { NO }, priority }));
        Some(answer)
    }

    fn plain_answer(&self, node: &Node, question: MateQuestion) -> Option<bool> {
        let MateQuestion { attacker, last_ply, .. } = question;
        let (position, rules) = (&node.position, self.shared.rules);
        let attacks = position.side_to_move() == attacker;
        let (least, most) =
            if attacks { (node.floor, node.ceiling) } else { (-node.ceiling, -node.floor) };
        if least >= question.score() {
            return Some(true);
        }
        if most < question.score()
            || position.ply() + position.fewest_plies_to_win(attacker, rules) > last_ply
        {
            return Some(false);
        }
        // The picker leaves out moves that lose to the reply, but here there is no time for one.
        (!attacks && position.ply() + 1 == last_ply).then(|| {
            let loses =
                |square| position.after(square).outcome(rules) == Some(Outcome::Win(attacker));
            position.legal_moves().all(loses)
        })
    }
}
