//! One online game: its seats, moves, clocks and offers.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold::{Outcome, Player, Record, Rules, Square};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use subtle::ConstantTimeEq;

use crate::{game, limits};

/// The clocks start after this many moves, so that no time runs for one who has not seen the game.
const FREE_MOVES: usize = 2;
const TOKEN_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub struct Terms {
    #[serde(deserialize_with = "game::parsed")]
    pub rules: Rules,
    pub clock: Option<Clock>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clock {
    pub seconds: u32,
    pub increment: u32,
}

impl Terms {
    pub fn check(self) -> Result<Terms> {
        let fits = |clock: Clock| {
            (1..=limits::CLOCK_SECONDS).contains(&clock.seconds)
                && clock.increment <= limits::INCREMENT_SECONDS
        };
        ensure!(
            self.clock.is_none_or(fits),
            "a clock may have 1 to {} seconds, and gain up to {} a move",
            limits::CLOCK_SECONDS,
            limits::INCREMENT_SECONDS
        );
        Ok(self)
    }
}

#[derive(Clone)]
pub struct Seat {
    pub name: String,
    pub token: String,
}

impl Seat {
    pub fn new(name: &str, token: Option<String>) -> Result<Seat> {
        // Controls that reverse the text would let a name disguise the words around it.
        let is_hidden = |char: char| {
            char.is_control() || matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let name = name.replace(is_hidden, " ");
        ensure!(
            name.trim().chars().count() <= limits::NAME_CHARS,
            "a name may have at most {} characters",
            limits::NAME_CHARS
        );
        let token = token.map_or_else(secret::<TOKEN_BYTES>, Ok)?;
        ensure!(
            token.len() == 2 * TOKEN_BYTES && token.bytes().all(|byte| byte.is_ascii_hexdigit()),
            "a token is {} hexadecimal digits",
            2 * TOKEN_BYTES
        );
        Ok(Seat {
            name: if name.trim().is_empty() { "Guest" } else { name.trim() }.to_owned(),
            token,
        })
    }
}

/// `BYTES` from the system's random source, in hexadecimal.
pub fn secret<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

#[derive(Clone)]
pub struct Room {
    pub id: String,
    pub terms: Terms,
    pub seats: [Option<Seat>; 2],
    pub record: Record,
    /// Each side's time at the start of the current turn.
    pub time_left: [Duration; 2],
    /// After a restart it is when the room was loaded, so nobody pays for the server's absence.
    pub turn_started: Instant,
    /// How the game ended: `board`, `resignation`, `time`, `agreement`, `abandonment`, or
    /// `abort`, which has no result.
    pub reason: Option<String>,
    /// Who has offered a draw, or after the game a rematch.
    pub offer: Option<Player>,
    /// The rematch's room.
    pub next: Option<String>,
}

impl Room {
    pub fn new(terms: Terms, seats: [Option<Seat>; 2]) -> Result<Room> {
        let time = Duration::from_secs(terms.clock.map_or(0, |clock| clock.seconds.into()));
        Ok(Room {
            id: secret::<8>()?,
            terms,
            seats,
            record: Record::default(),
            time_left: [time; 2],
            turn_started: Instant::now(),
            reason: None,
            offer: None,
            next: None,
        })
    }

    pub fn seat_of(&self, token: &str) -> Option<Player> {
        let matches = |seat: &Seat| seat.token.as_bytes().ct_eq(token.as_bytes()).into();
        Player::BOTH
            .into_iter()
            .find(|player| self.seats[player.index()].as_ref().is_some_and(matches))
    }

    pub fn is_over(&self) -> bool {
        self.reason.is_some()
    }

    fn has_begun(&self) -> bool {
        self.record.moves().len() >= FREE_MOVES
    }

    /// Whose clock runs.
    pub fn ticking(&self) -> Option<Player> {
        let runs = self.terms.clock.is_some() && !self.is_over() && self.has_begun();
        runs.then(|| Player::BOTH[self.record.moves().len() % 2])
    }

    fn time_now(&self, player: Player) -> Duration {
        let spent = if self.ticking() == Some(player) {
            self.turn_started.elapsed()
        } else {
            Duration::ZERO
        };
        self.time_left[player.index()].saturating_sub(spent)
    }

    pub fn flagged(&self) -> Option<Player> {
        self.ticking().filter(|&player| self.time_now(player).is_zero())
    }

    pub fn finish(&mut self, outcome: Option<Outcome>, reason: &str) {
        self.time_left = Player::BOTH.map(|player| self.time_now(player));
        (self.record.result, self.reason, self.offer) = (outcome, Some(reason.to_owned()), None);
    }

    pub fn abort(&mut self) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        ensure!(!self.has_begun(), "a game cannot be aborted once both players have moved");
        self.finish(None, "abort");
        Ok(())
    }

    pub fn claim(&mut self, player: Player) -> Result<()> {
        self.ensure_in_play()?;
        ensure!(self.has_begun(), "until both players have moved, a game can only be aborted");
        self.finish(Some(Outcome::Win(player)), "abandonment");
        Ok(())
    }

    pub fn ensure_in_play(&self) -> Result<()> {
        ensure!(self.seats.iter().all(Option::is_some), "the game starts when your opponent joins");
        ensure!(!self.is_over() && self.flagged().is_none(), "the game is over");
        Ok(())
    }

    pub fn play(&mut self, player: Player, ply: usize, square: Square) -> Result<()> {
        self.ensure_in_play()?;
        ensure!(
            ply == self.record.moves().len() && Player::BOTH[ply % 2] == player,
            "it is not your turn"
        );
        let clock = self.terms.clock.filter(|_| self.has_begun());
        let increment = Duration::from_secs(clock.map_or(0, |clock| clock.increment.into()));
        let time = self.time_now(player) + increment;
        game::play(&mut self.record, square)?;
        (self.time_left[player.index()], self.turn_started) = (time, Instant::now());
        // Playing on declines the opponent's offer.
        self.offer = self.offer.filter(|&offerer| offerer == player);
        if let Some(outcome) = self.record.end().outcome(self.terms.rules) {
            self.finish(Some(outcome), "board");
        }
        Ok(())
    }

    /// Makes `player`'s offer, and returns whether the opponent had made it too.
    pub fn agree(&mut self, player: Player) -> bool {
        self.offer.replace(player) == Some(!player)
    }

    pub fn sit(&mut self, seat: Seat) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        *self.seats.iter_mut().find(|seat| seat.is_none()).context("both seats are taken")? =
            Some(seat);
        Ok(())
    }

    /// What everyone in the room may see.
    pub fn public(&self) -> Value {
        json!({
            "id": self.id,
            "rules": self.terms.rules.to_string(),
            "clock": self.terms.clock,
            "names": self.seats.each_ref().map(|seat| seat.as_ref().map(|seat| &seat.name)),
            "moves": self.record.squares().map(|square| square.to_string()).collect::<Vec<String>>(),
            "millis": Player::BOTH.map(|player| self.time_now(player).as_millis() as u64),
            "ticking": self.ticking().map(game::letter),
            "result": self.record.result.map(game::result_name),
            "reason": self.reason,
            "offer": self.offer.map(game::letter),
            "next": self.next,
        })
    }
}
