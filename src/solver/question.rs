//! The question that a proof answers, and what the rules alone say of it.

use std::cmp::Ordering;

use crate::game::{Grid, Outcome, Player, Position, Rules, Square};

/// Does `attacker` win? The other player is the defender, and gets their way with a draw too.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The player who needs a win.
    pub attacker: Player,
    /// The rules in force.
    pub rules: Rules,
}

impl Question {
    /// Whether the side to move gets its way, if that is plain without making a move.
    #[inline(always)]
    pub fn verdict(self, position: &Position) -> Option<bool> {
        let (win, attacks) =
            (Outcome::Win(self.attacker), position.side_to_move() == self.attacker);
        if let Some(outcome) = position.settled_outcome(self.rules) {
            return Some((outcome == win) == attacks);
        }
        if position.best_case(self.attacker, self.rules) != win {
            return Some(!attacks);
        }
        if !(self.settling_boards(position, position.side_to_move()) & position.playable())
            .is_empty()
        {
            return Some(true);
        }
        let fatal = self.fatal_boards(position);
        let is_hopeless = |board: usize| hopeful_cells(position, board, fatal).is_empty();
        position.playable().into_iter().all(is_hopeless).then_some(false)
    }

    /// The legal moves, less those that let the opponent get their way at once.
    #[inline(always)]
    pub fn moves(self, position: &Position) -> impl Iterator<Item = Square> {
        let fatal = if position.wins_at_once() { Grid::EMPTY } else { self.fatal_boards(position) };
        position.playable().into_iter().flat_map(move |board| {
            hopeful_cells(position, board, fatal)
                .into_iter()
                .map(move |cell| Square::at(board, cell))
        })
    }

    /// How many `moves` there are, in a position with no verdict.
    #[inline(always)]
    pub(super) fn move_count(self, position: &Position) -> usize {
        let fatal = self.fatal_boards(position);
        position
            .playable()
            .into_iter()
            .map(|board| hopeful_cells(position, board, fatal).len())
            .sum()
    }

    /// The two questions about a position have different answers, so they must not share a key.
    #[inline(always)]
    pub(super) fn key(self, position: &Position) -> u64 {
        if self.attacker == Player::X { position.key() } else { !position.key() }
    }

    /// The boards in which one mark would give the opponent their way.
    #[inline(always)]
    fn fatal_boards(self, position: &Position) -> Grid {
        let opponent = !position.side_to_move();
        position.deciding_boards(opponent) | self.settling_boards(position, opponent)
    }

    /// The boards in which one mark would make sure of `player`'s way, without ending the game.
    #[inline(always)]
    fn settling_boards(self, position: &Position, player: Player) -> Grid {
        if player != self.attacker {
            position.saving_boards(player, self.rules)
        } else if self.rules == Rules::CodinGame {
            clinching_boards(position, player)
        } else {
            Grid::EMPTY
        }
    }
}

/// The boards that `player` could win with one mark, and then have more than the opponent can ever
/// get, with no line left for the opponent.
#[inline(always)]
fn clinching_boards(position: &Position, player: Player) -> Grid {
    let in_reach = position.won(!player) | position.winnable(!player);
    let (won, most) = (position.won(player).len() + 1, in_reach.len());
    let enough = match won.cmp(&most) {
        Ordering::Less => Grid::EMPTY,
        Ordering::Equal => in_reach,
        Ordering::Greater => !Grid::EMPTY,
    };
    position.threatened(player) & in_reach.vital() & enough
}

#[inline(always)]
fn hopeful_cells(position: &Position, board: usize, fatal: Grid) -> Grid {
    position.empty_cells(board) & !position.cells_that_offer(fatal, board)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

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
