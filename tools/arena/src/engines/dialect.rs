//! The protocols that engines speak.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub enum Dialect {
    // The numbers go into the hashes in match records.
    Ugi = 0,
    Uci = 1,
    CodinGame = 2,
    Riddles = 3,
    TheAiGames = 4,
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Dialect, Self::Err> {
        clap::ValueEnum::from_str(text, true)
            .map_err(|_| "expected ugi, uci, codingame, riddles or theaigames")
    }
}

impl Dialect {
    /// The others have no options, and need a new process for each game.
    pub fn has_handshake(self) -> bool {
        matches!(self, Dialect::Ugi | Dialect::Uci)
    }

    /// CodinGame's bots are told only the opponent's last move, so they must play an opening out.
    pub fn takes_positions(self) -> bool {
        self != Dialect::CodinGame
    }

    /// Whether the increment stops at the starting time, as in a time bank.
    pub fn caps_clock(self) -> bool {
        matches!(self, Dialect::Riddles | Dialect::TheAiGames)
    }
}
