//! A room that is in memory, and the connections that follow it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use ninefold::Player;
use serde_json::json;

use super::room::Room;
use crate::outbox::Outbox;
use crate::visitors::Visitor;

/// A new room that nobody follows and whose clock is not running leaves memory after this. Until
/// then it counts toward the limits.
const LINGER: Duration = Duration::from_secs(600);

pub struct Venue {
    pub room: Room,
    /// Whose quota it counts toward. A room that came back from the database has nobody's.
    pub opener: Option<Visitor>,
    /// Each follower, with its seat.
    audience: HashMap<u64, (Outbox, Option<Player>)>,
    gone_since: [Option<Instant>; 2],
    /// How long a player may be gone before the opponent can claim the game.
    grace: Duration,
    last_active: Instant,
}

impl Venue {
    pub fn new(room: Room, opener: Option<Visitor>, grace: Duration) -> Venue {
        let (now, audience) = (Instant::now(), HashMap::new());
        Venue { room, opener, audience, gone_since: [Some(now); 2], grace, last_active: now }
    }

    pub fn enter(&mut self, follower: &Outbox, seat: Option<Player>) {
        self.audience.insert(follower.connection, (follower.clone(), seat));
        // A spectator's coming is not news, and telling everyone would let a crowd flood itself.
        if seat.is_some() { self.announce() } else { follower.send(self.state()) }
    }

    pub fn leave(&mut self, connection: u64, gone_for: Duration) {
        if let Some((_, Some(player))) = self.audience.remove(&connection) {
            self.gone_since[player.index()] = Instant::now().checked_sub(gone_for);
            self.announce();
        }
    }

    pub fn seat_of(&self, connection: u64) -> Option<Player> {
        self.audience.get(&connection)?.1
    }

    pub fn is_present(&self, player: Player) -> bool {
        self.audience.values().any(|(_, seat)| *seat == Some(player))
    }

    /// If `player` has gone, how long it is until the opponent may claim the game.
    pub fn claim_in(&self, player: Player) -> Option<Duration> {
        self.gone_since[player.index()].map(|since| self.grace.saturating_sub(since.elapsed()))
    }

    pub fn is_needed(&self) -> bool {
        let lingers = self.opener.is_some() && self.last_active.elapsed() < LINGER;
        !self.audience.is_empty()
            || self.room.ticking().is_some()
            || (lingers && !self.room.is_over())
    }

    pub fn announce(&mut self) {
        self.last_active = Instant::now();
        self.gone_since = Player::BOTH.map(|player| {
            let since = self.gone_since[player.index()].unwrap_or(self.last_active);
            (!self.is_present(player)).then_some(since)
        });
        let state = self.state();
        self.audience.values().for_each(|(outbox, _)| outbox.send(state.clone()));
    }

    fn state(&self) -> Utf8Bytes {
        let millis = |player| self.claim_in(player).map(|wait| wait.as_millis() as u64);
        let mut room = self.room.public();
        room["present"] = json!(Player::BOTH.map(|player| self.is_present(player)));
        room["claimIn"] = json!(Player::BOTH.map(millis));
        json!({ "room": room }).to_string().into()
    }
}
