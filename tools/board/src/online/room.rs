//! One online game: its seats, moves, clocks and offers.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold::{Outcome, Player, Record, Rules, Square};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use subtle::ConstantTimeEq;

use crate::{game, limits};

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
    pub fn new(name: &str) -> Result<Seat> {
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
        Ok(Seat {
            name: if name.trim().is_empty() { "Guest" } else { name.trim() }.to_owned(),
            token: secret::<16>()?,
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
    /// How the game ended: `board`, `resignation`, `time` or `agreement`.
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
        self.record.result.is_some()
    }

    /// Whose clock runs. X's first move is free, and starts the clocks.
    pub fn ticking(&self) -> Option<Player> {
        let runs = self.terms.clock.is_some() && !self.is_over() && !self.record.moves().is_empty();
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

    pub fn finish(&mut self, outcome: Outcome, reason: &str) {
        self.time_left = Player::BOTH.map(|player| self.time_now(player));
        (self.record.result, self.reason, self.offer) =
            (Some(outcome), Some(reason.to_owned()), None);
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
        let increment =
            Duration::from_secs(self.terms.clock.map_or(0, |clock| clock.increment.into()));
        let time = self.time_now(player) + increment;
        game::play(&mut self.record, square)?;
        (self.time_left[player.index()], self.turn_started) = (time, Instant::now());
        // Playing on declines the opponent's offer.
        self.offer = self.offer.filter(|&offerer| offerer == player);
        if let Some(outcome) = self.record.end().outcome(self.terms.rules) {
            self.finish(outcome, "board");
        }
        Ok(())
    }

    /// Makes `player`'s offer, and returns whether the opponent had made it too.
    pub fn agree(&mut self, player: Player) -> bool {
        self.offer.replace(player) == Some(!player)
    }

    pub fn sit(&mut self, seat: Seat) -> Result<()> {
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
            "view": game::view(&self.record.end(), self.terms.rules),
            "millis": Player::BOTH.map(|player| self.time_now(player).as_millis() as u64),
            "ticking": self.ticking().map(game::letter),
            "result": self.record.result.map(game::result_name),
            "reason": self.reason,
            "offer": self.offer.map(game::letter),
            "next": self.next,
        })
    }
}
