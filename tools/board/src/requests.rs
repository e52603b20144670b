//! What a browser can ask. It names engines by number, and never a program or a path.

use serde::Deserialize;

use crate::game::Game;
use crate::online::Action;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Hello,
    /// This and the next two are for [`crate::first_page`].
    View {
        game: Game,
    },
    Import {
        text: String,
    },
    Export {
        game: Game,
        names: [String; 2],
    },
    /// Replaces any thinking that this connection has under way.
    Think {
        game: Game,
        engine: usize,
        task: Task,
    },
    Stop,
    Online {
        action: Action,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
    /// With no level, the engine plays at the one that its command gave it.
    Move {
        level: Option<i64>,
        millis: u64,
    },
    Analyse,
    Review,
}
