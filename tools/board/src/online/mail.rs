//! What reaches the lobby's thread.

use serde::Deserialize;

use super::room::Terms;
use crate::outbox::Outbox;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action {
    /// Opens a room for a friend, taking the seat `side`: 0 for X, 1 for O, or either.
    Invite {
        name: String,
        terms: Terms,
        side: Option<usize>,
    },
    /// Waits for someone who wants the same terms. The reply comes when they do.
    Queue {
        name: String,
        terms: Terms,
    },
    /// Follows a room. A seat's token makes it that player's.
    Watch {
        room: String,
        token: Option<String>,
    },
    /// Takes the free seat of the room being watched.
    Sit {
        name: String,
    },
    /// Leaves the room or the queue.
    Leave,
    /// `ply` is how many moves came before, so that a repeated message cannot move twice.
    Move {
        ply: usize,
        square: String,
    },
    Resign,
    /// Offers a draw, or accepts the opponent's offer.
    Draw,
    DeclineDraw,
    /// Offers a rematch, or accepts the opponent's offer.
    Rematch,
}

pub enum Mail {
    Request { from: Outbox, id: u64, action: Action },
    Departure { connection: u64 },
}
