//! What a browser can ask. It names engines by number, and never a program or a path.

use serde::Deserialize;

use crate::game::Game;
use crate::online::Action;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Hello,
    /// Replaces any thinking that this connection has under way.
    Think {
        game: Game,
        engine: usize,
        task: Task,
    },
    Stop,
    /// The known moves in each position of a game.
    Theory {
        game: Game,
    },
    Online {
        action: Action,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
    /// With no level or rating, the engine plays as its command made it.
    Move {
        level: Option<i64>,
        elo: Option<u16>,
        millis: u64,
    },
    Analyse,
    Review,
}
