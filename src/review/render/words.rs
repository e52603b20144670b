//! The wording that the formats share.

use crate::game::Player;
use crate::review::verdict::{Mark, MoveReview, Standing};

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
            || format!("{:.0}%", 100.0 * self.wdl.expected_score()),
            |value| value.to_string(),
        )
    }
}

impl MoveReview {
    /// Such as `12... e5?`.
    pub(super) fn label(&self) -> String {
        let dots = if self.position.side_to_move() == Player::X { "." } else { "..." };
        let sign = self.mark.map_or("", Mark::sign);
        format!("{}{dots} {}{sign}", self.position.ply() / 2 + 1, self.square)
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let verdict = self
            .mark
            .zip(self.better)
            .map(|(mark, better)| format!("{}, {better} was better", mark.name()));
        verdict.into_iter().chain(self.facts.iter().map(|fact| fact.phrase().to_owned())).collect()
    }
}
