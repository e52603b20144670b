//! The question that a proof answers, and what the rules alone say of it.

use std::ops::ControlFlow;

use crate::game::{Grid, Outcome, Player, Position, Rules};

/// Does `attacker` win? The other player is the defender, and succeeds with a draw too.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The player who needs a win.
    pub attacker: Player,
    /// The rules in force.
    pub rules: Rules,
}

/// The moves of a position, less those that let the opponent succeed at once.
#[derive(Clone, Copy)]
pub(super) struct Options {
    /// The boards in which one mark would meet the opponent's goal.
    fatal: Grid,
    pub count: u8,
}

impl Options {
    #[inline(always)]
    pub fn is_under_threat(self) -> bool {
        !self.fatal.is_empty()
    }

    #[inline(always)]
    pub fn cells(self, position: &Position, board: usize) -> Grid {
        position.empty_cells(board) & !position.cells_that_offer(self.fatal, board)
    }
}

impl Question {
    /// Whether the side to move succeeds, if that is plain without making a move.
    #[inline(always)]
    pub fn verdict(self, position: &Position) -> Option<bool> {
        self.assess(position).break_value()
    }

    /// The verdict, or else the moves that are worth trying.
    #[inline(always)]
    pub(super) fn assess(self, position: &Position) -> ControlFlow<bool, Options> {
        let (attacker, attacks) = (self.attacker, position.side_to_move() == self.attacker);
        if position.is_over() {
            let wins = position.outcome(self.rules) == Some(Outcome::Win(attacker));
            return ControlFlow::Break(wins == attacks);
        }
        let (attack, defence) = (self.attack(position), self.defence(position));
        let (own, other) = if attacks { (attack, defence) } else { (defence, attack) };
        let succeeds = own.is_met | !(own.boards & position.playable()).is_empty();
        if succeeds | other.is_met {
            return ControlFlow::Break(!other.is_met);
        }
        let mut options = Options { fatal: other.boards, count: 0 };
        for board in position.playable() {
            options.count += options.cells(position, board).len() as u8;
        }
        if options.count == 0 { ControlFlow::Break(false) } else { ControlFlow::Continue(options) }
    }

    /// The legal moves, less those that let the opponent succeed at once.
    #[cfg(any(test, feature = "unstable"))]
    pub fn moves(self, position: &Position) -> impl Iterator<Item = crate::Square> {
        let options = self.options(position);
        position.playable().into_iter().flat_map(move |board| {
            options
                .cells(position, board)
                .into_iter()
                .map(move |cell| crate::Square::at(board, cell))
        })
    }

    /// The options of a position that may have a verdict. Then they are all its moves.
    #[inline(always)]
    pub(super) fn options(self, position: &Position) -> Options {
        let all = || Options { fatal: Grid::EMPTY, count: position.move_count() as u8 };
        self.assess(position).continue_value().unwrap_or_else(all)
    }

    /// The two questions about a position have different answers, so they must not share a key.
    #[inline(always)]
    pub(super) fn key(self, position: &Position) -> u64 {
        if self.attacker == Player::X { position.key() } else { !position.key() }
    }

    /// The attacker needs a line of boards. Under `codingame` it is enough to have more boards than
    /// the defender can ever get, with no line left for the defender.
    #[inline(always)]
    fn attack(self, position: &Position) -> Goal {
        let (won, threatened) = (position.won(self.attacker), position.threatened(self.attacker));
        if self.rules == Rules::Standard {
            return Goal { is_met: false, boards: won.completing() & threatened };
        }
        let in_reach = position.won(!self.attacker) | position.winnable(!self.attacker);
        let (count, most) = (won.len(), in_reach.len());
        let enough = in_reach.when(count + 1 >= most) | (!Grid::EMPTY).when(count >= most);
        Goal {
            is_met: (count > most) & !in_reach.has_line(),
            boards: (won.completing() | in_reach.vital() & enough) & threatened,
        }
    }

    /// The defender needs a line of boards, or else to leave the attacker none. Under `codingame`
    /// they must then also have as many boards as the attacker can ever get.
    #[inline(always)]
    fn defence(self, position: &Position) -> Goal {
        let (won, threatened) = (position.won(!self.attacker), position.threatened(!self.attacker));
        let winnable = position.winnable(self.attacker);
        let in_reach = position.won(self.attacker) | winnable;
        let lacks_at_most = |boards: usize| {
            (self.rules == Rules::Standard) | (in_reach.len() <= won.len() + boards)
        };
        let vital = in_reach.vital() & winnable;
        let mut boards = (won.completing() | vital.when(lacks_at_most(2))) & threatened;
        for board in vital.when(lacks_at_most(1)) {
            let empty = position.empty_cells(board);
            let spoiling = (position.marks(board, self.attacker) | empty).vital() & empty;
            boards = boards | Grid::only(board).when(!spoiling.is_empty());
        }
        Goal { is_met: !in_reach.has_line() & lacks_at_most(0), boards }
    }
}

/// How near a player is to their goal.
#[derive(Clone, Copy)]
struct Goal {
    /// Whether they are sure of it, whatever is played.
    is_met: bool,
    /// The boards in which one mark would make them sure of it.
    boards: Grid,
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::game::Square;

    fn mover_succeeds(question: Question, position: &Position) -> bool {
        let attacks = position.side_to_move() == question.attacker;
        match position.outcome(question.rules) {
            Some(outcome) => (outcome == Outcome::Win(question.attacker)) == attacks,
            None => position.legal_moves().any(|it| !mover_succeeds(question, &position.after(it))),
        }
    }

    fn assert_agrees_with_minimax(question: Question, position: &Position) {
        if let Some(verdict) = question.verdict(position) {
            return assert_eq!(
                verdict,
                mover_succeeds(question, position),
                "{question:?} {position}"
            );
        }
        let kept: Vec<Square> = question.moves(position).collect();
        for dropped in position.legal_moves().filter(|square| !kept.contains(square)) {
            assert!(mover_succeeds(question, &position.after(dropped)), "{question:?} {position}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1500,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Moves that end the game are put off, so that the count of boards often decides it.
        #[test]
        fn verdicts_and_dropped_moves_agree_with_minimax(
            choices in prop::collection::vec(any::<prop::sample::Index>(), 81),
        ) {
            let mut position = Position::start();
            for choice in choices {
                if position.most_plies_left() <= 9 {
                    for &rules in Rules::ALL {
                        for attacker in Player::BOTH {
                            assert_agrees_with_minimax(Question { attacker, rules }, &position);
                        }
                    }
                }
                let next = position.legal_moves().map(|square| position.after(square));
                let open: Vec<Position> = next.filter(|next| !next.is_over()).collect();
                if open.is_empty() {
                    break;
                }
                position = *choice.get(&open);
            }
        }
    }
}
