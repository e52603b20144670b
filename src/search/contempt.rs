//! Playing for a win under `standard`, where plain best play lets weaker opponents draw.
//!
//! The opponent is taken to be fallible: on their turn, a position is worth less to them by part
//! of its risk. So the search steers toward positions in which they can go wrong.

use super::node::Node;
use super::score::Score;
use crate::eval::PlayerOutput;
use crate::game::{Player, Position, Rules};

/// The percentage of the risk that counts, unless the user sets another.
pub(crate) const DEFAULT_CONTEMPT: u8 = 30;
/// Beyond this, more risk is as likely to be our undoing.
const GREATEST_RISK: i32 = 100;

/// For each player, how many 128ths of the risk count against them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Contempt([i32; 2]);

impl Contempt {
    pub fn of(opponent: Player, percent: u8) -> Contempt {
        Contempt(
            Player::BOTH
                .map(|player| i32::from(player == opponent) * i32::from(percent) * 128 / 100),
        )
    }

    /// What it takes off the evaluation when `side` is to move.
    #[inline(always)]
    pub fn penalty(self, side: Player, risk: i32) -> i32 {
        (self.0[side.index()] * risk.min(GREATEST_RISK)) >> 7
    }

    pub fn greatest_penalty(self) -> i32 {
        Player::BOTH.map(|side| self.penalty(side, GREATEST_RISK)).iter().sum()
    }

    /// The root's `score`, less what contempt added at `leaf`, the end of its variation.
    pub fn undo(self, score: Score, leaf: Position, rules: Rules, plain: PlayerOutput) -> Score {
        if score.is_proof() || score == Score::DRAW {
            return score;
        }
        let node = Node::new(leaf, rules);
        let penalised = plain.score - self.penalty(leaf.side_to_move(), plain.risk);
        score - (node.bounded(Score::guess(plain.score)) - node.bounded(Score::guess(penalised)))
    }

    /// Keeps apart the table entries of searches that score differently.
    pub fn salt(self) -> u64 {
        (self.0[0] << 16 | self.0[1]) as u64
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::{Limits, Position, Searcher};

    #[test]
    fn the_reported_score_is_the_plain_one() {
        let position = Position::start().after("e5".parse().unwrap());
        for square in position.legal_moves() {
            let limits = Limits {
                depth: Some(1),
                search_moves: vec![square],
                ..Limits::move_time(Duration::MAX)
            };
            let [plain, bold] = [0, 200].map(|percent| {
                let mut searcher = Searcher::new(1).unwrap();
                searcher.set_contempt(percent);
                searcher.search(&position, &limits).lines
            });
            assert_eq!(plain, bold);
        }
    }
}
