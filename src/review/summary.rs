//! Adding up the verdicts of many games, for each player.

use std::collections::BTreeMap;

use super::verdict::{Mark, MoveReview};
use crate::game::{Outcome, Player};
use crate::notation::Record;

/// The name of whoever played `side`. A player with none is called X or O.
pub(crate) fn player_name(record: &Record, side: Player) -> String {
    record.name_of(side).map_or_else(|| side.to_string(), |name| name.trim().to_owned())
}

/// One player's games and moves.
#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub moves: u64,
    pub inaccuracies: u64,
    pub mistakes: u64,
    pub blunders: u64,
    total_loss: f64,
}

impl Tally {
    pub fn add(&mut self, side: Player, outcome: Option<Outcome>, moves: &[MoveReview]) {
        self.games += 1;
        match outcome {
            Some(Outcome::Win(winner)) if winner == side => self.wins += 1,
            Some(Outcome::Win(_)) => self.losses += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
        for reviewed in moves.iter().filter(|reviewed| reviewed.position.side_to_move() == side) {
            self.moves += 1;
            self.total_loss += reviewed.loss();
            match reviewed.mark {
                Some(Mark::Inaccuracy) => self.inaccuracies += 1,
                Some(Mark::Mistake) => self.mistakes += 1,
                Some(Mark::Blunder) => self.blunders += 1,
                None => {}
            }
        }
    }

    /// The expected score given away by the average move.
    pub fn average_loss(&self) -> f64 {
        self.total_loss / self.moves.max(1) as f64
    }
}

/// A tally for each player, in the order of their names.
#[derive(Default)]
pub(crate) struct Summary {
    pub(super) players: BTreeMap<String, Tally>,
}

impl Summary {
    /// Counts a game for the player of `side`.
    pub fn add(&mut self, record: &Record, side: Player, moves: &[MoveReview]) {
        let outcome = record.outcome().unwrap_or(record.result);
        self.players.entry(player_name(record, side)).or_default().add(side, outcome, moves);
    }
}
