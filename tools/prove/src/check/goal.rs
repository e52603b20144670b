//! What a strategy must reach, and when it plainly has.

use ninefold::{Player, Rules};

use super::game::{State, has_line, index};

/// The plain search at a leaf looks at so many of the prover's moves, and the replies between.
const SEARCH_DEPTH: u32 = 2;

/// That `attacker` wins, or that they do not. The player who wants that is the prover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Goal {
    pub rules: Rules,
    pub attacker: Player,
    pub wins: bool,
}

impl Goal {
    pub fn name(self) -> &'static str {
        match (self.attacker, self.wins) {
            (Player::X, true) => "x-wins",
            (Player::O, true) => "o-wins",
            (Player::X, false) => "o-holds",
            (Player::O, false) => "x-holds",
        }
    }

    /// The file of the part that reaches this goal from `state`, or from a mirror image of it.
    pub fn file_name(self, state: &State) -> String {
        format!("{}-{}.gz", self.name(), state.name())
    }

    pub fn is_provers_turn(self, state: &State) -> bool {
        (state.mover == index(self.attacker)) == self.wins
    }

    /// Whether the goal is reached, if no play can change that. It knows every finished game.
    pub fn is_certain(self, state: &State) -> Option<bool> {
        let attacker = usize::from(index(self.attacker));
        let (won, in_reach, defender) = (state.won, state.in_reach, 1 - attacker);
        let outnumbers = |more: u16, fewer: u16| {
            self.rules == Rules::CodinGame && more.count_ones() > fewer.count_ones()
        };
        let cannot_win =
            !has_line(in_reach[attacker]) && !outnumbers(in_reach[attacker], won[defender]);
        let must_win =
            !has_line(in_reach[defender]) && outnumbers(won[attacker], in_reach[defender]);
        if has_line(won[attacker]) || must_win {
            Some(self.wins)
        } else {
            (has_line(won[defender]) || cannot_win).then_some(!self.wins)
        }
    }

    /// Whether a short plain search reaches the goal from `state`, with the prover to move.
    pub fn is_near(self, state: &State) -> bool {
        (1..=SEARCH_DEPTH).any(|depth| self.search(state, depth))
    }

    fn search(self, state: &State, depth: u32) -> bool {
        let is_enough = |next: State| {
            self.is_certain(&next).unwrap_or_else(|| {
                depth > 1 && next.moves().all(|reply| self.search(&next.after(reply), depth - 1))
            })
        };
        self.is_certain(state)
            .unwrap_or_else(|| state.moves().any(|choice| is_enough(state.after(choice))))
    }
}
