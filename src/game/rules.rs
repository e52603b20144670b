//! Rule sets and how a game ends.

use std::cmp::Ordering;

use super::{Player, Position};

/// A rule set. All have the same legal moves, and differ in how a game without a line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// With no line and no move left, the game is drawn.
    #[default]
    Standard,
    /// With no line and no move left, the game goes to whoever won more boards.
    CodinGame,
}

impl Rules {
    /// Every rule set. A later release may add to it.
    ///
    /// ```
    /// let names: Vec<String> = ninefold::Rules::ALL.iter().map(ToString::to_string).collect();
    /// assert_eq!(names[..2], ["standard", "codingame"]);
    /// ```
    pub const ALL: &[Rules] = &[Rules::Standard, Rules::CodinGame];
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Win(Player),
    /// Nobody won.
    Draw,
}

impl Position {
    /// The result under `rules`, or `None` while the game goes on.
    pub fn outcome(&self, rules: Rules) -> Option<Outcome> {
        if !self.is_over() {
            return None;
        }
        let [x, o] = Player::BOTH.map(|player| self.won(player));
        let by_lines = x.has_line().cmp(&o.has_line());
        let by_boards = match rules {
            Rules::Standard => Ordering::Equal,
            Rules::CodinGame => x.len().cmp(&o.len()),
        };
        Some(match by_lines.then(by_boards) {
            Ordering::Greater => Outcome::Win(Player::X),
            Ordering::Less => Outcome::Win(Player::O),
            Ordering::Equal => Outcome::Draw,
        })
    }
}
