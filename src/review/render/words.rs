//! The wording that the formats share.

use crate::game::{Player, Square};
use crate::review::verdict::{Mark, MoveReview, Standing};

pub(super) const ONLY_MOVE: &str = "the only good move";

impl Mark {
    /// Its name in lower case.
    ///
    /// ```
    /// assert_eq!(ninefold::Mark::Blunder.name(), "blunder");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "inaccuracy",
            Mark::Mistake => "mistake",
            Mark::Blunder => "blunder",
        }
    }

    fn sign(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "?!",
            Mark::Mistake => "?",
            Mark::Blunder => "??",
        }
    }
}

impl Standing {
    /// Such as `48%` or `win`.
    pub(super) fn text(self) -> String {
        self.proven.map_or_else(
            || format!("{:.0}%", (100.0 * self.wdl.expected_score()).clamp(1.0, 99.0)),
            |value| value.to_string(),
        )
    }
}

impl MoveReview {
    /// Such as `12... e5?`.
    pub(super) fn label(&self) -> String {
        let dots = if self.position.side_to_move() == Player::X { "." } else { "..." };
        let sign = self.mark.map_or(if self.is_only_move { "!" } else { "" }, Mark::sign);
        format!("{}{dots} {}{sign}", self.position.ply() / 2 + 1, self.square)
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let verdict = self
            .mark
            .zip(self.better)
            .map(|(mark, better)| format!("{}, {better} was better", mark.name()));
        let verdict = verdict.or_else(|| self.is_only_move.then(|| ONLY_MOVE.to_owned()));
        verdict.into_iter().chain(self.facts.iter().map(|fact| fact.phrase().to_owned())).collect()
    }
}

/// Such as `12... e5 13. d6`, for `moves` that follow so many plies.
pub(super) fn numbered(ply: usize, moves: &[Square]) -> String {
    let word = |(index, square): (usize, &Square)| match (index / 2 + 1, index % 2) {
        (number, 0) => format!("{number}. {square}"),
        (number, _) if index == ply => format!("{number}... {square}"),
        _ => square.to_string(),
    };
    Vec::from_iter((ply..).zip(moves).map(word)).join(" ")
}
