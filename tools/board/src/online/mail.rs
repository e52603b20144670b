//! What reaches the lobby's thread.

use std::time::Duration;

use serde::Deserialize;

use super::room::Terms;
use crate::outbox::Outbox;

/// A browser may bring a seat's `token`, so that it holds the seat even if the reply is lost.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action {
    /// Opens a room for a friend, taking the seat `side`: 0 for X, 1 for O, or either.
    Invite {
        name: String,
        token: Option<String>,
        terms: Terms,
        side: Option<usize>,
    },
    /// Waits for someone who wants the same terms. The reply comes when they do.
    Queue {
        name: String,
        token: Option<String>,
        terms: Terms,
        /// Tabs that give the same one are not paired.
        visitor: Option<String>,
    },
    /// Asks which room an earlier `Invite` or `Queue` led to, if any.
    Find {
        token: String,
    },
    /// Follows a room. A seat's token makes it that player's.
    Watch {
        room: String,
        token: Option<String>,
    },
    /// Asks how a room stands, without following it.
    Peek {
        room: String,
    },
    /// Takes the free seat of the room being watched.
    Sit {
        name: String,
        token: Option<String>,
    },
    /// Leaves the room or the queue.
    Leave,
    /// `ply` is how many moves came before, so that a repeated message cannot move twice.
    Move {
        ply: usize,
        square: String,
    },
    Resign,
    /// Ends a game with no result, before both players have moved.
    Abort,
    /// Wins against an opponent who has been gone too long.
    Claim,
    /// Offers a draw, or accepts the opponent's offer.
    Draw,
    DeclineDraw,
    /// Offers a rematch, or accepts the opponent's offer.
    Rematch,
}

impl Action {
    /// The token of a request for a new room.
    pub fn ticket(&self) -> Option<&str> {
        match self {
            Action::Invite { token, .. } | Action::Queue { token, .. } => token.as_deref(),
            Action::Find { token } => Some(token),
            _ => None,
        }
    }
}

pub enum Mail {
    Request { from: Outbox, id: u64, action: Action },
    Departure { connection: u64, gone_for: Duration },
}
