//! Who is in which room, who is waiting for a match, and telling them all what happens.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use axum::extract::ws::Utf8Bytes;
use crossbeam_channel::{Receiver, select, tick};
use ninefold::{Outcome, Player};
use serde_json::{Value, json};

use super::mail::{Action, Mail};
use super::room::{Room, Seat, Terms, secret};
use super::store::Store;
use crate::game::letter;
use crate::outbox::Outbox;

const CLOCK_CHECK: Duration = Duration::from_millis(100);
/// An unfinished room with nobody in it and no clock running leaves memory after this. Until then
/// it counts toward the limit, which bounds how fast the database can grow.
const LINGER: Duration = Duration::from_secs(600);

/// A room that is in memory, and the connections that follow it, each with its seat.
struct Venue {
    room: Room,
    audience: HashMap<u64, (Outbox, Option<Player>)>,
    last_active: Instant,
}

struct Waiter {
    outbox: Outbox,
    request: u64,
    seat: Seat,
}

pub struct Host {
    store: Store,
    most_rooms: usize,
    venues: HashMap<String, Venue>,
    /// The room that each connection follows.
    whereabouts: HashMap<u64, String>,
    queue: HashMap<Terms, Waiter>,
}

impl Host {
    pub fn new(store: Store, most_rooms: usize) -> Host {
        Host {
            store,
            most_rooms,
            venues: HashMap::new(),
            whereabouts: HashMap::new(),
            queue: HashMap::new(),
        }
    }

    pub fn run(mut self, mail: &Receiver<Mail>) {
        let ticks = tick(CLOCK_CHECK);
        loop {
            select! {
                recv(mail) -> letter => match letter {
                    Ok(Mail::Request { from, id, action }) => {
                        if let Some(result) = self.act(&from, id, action).transpose() {
                            from.reply(id, result);
                        }
                    }
                    Ok(Mail::Departure { connection }) => self.leave(connection),
                    Err(_) => return,
                },
                recv(ticks) -> _ => self.keep_time(),
            }
        }
    }

    /// The reply, unless it must wait for an opponent.
    fn act(&mut self, from: &Outbox, request: u64, action: Action) -> Result<Option<Value>> {
        let connection = from.connection;
        match action {
            Action::Invite { name, terms, side } => {
                return self.invite(&name, terms, side).map(Some);
            }
            Action::Queue { name, terms } => {
                return self.enqueue(
                    Waiter { outbox: from.clone(), request, seat: Seat::new(&name)? },
                    terms,
                );
            }
            Action::Watch { room, token } => {
                return self.watch(from, &room, token.as_deref()).map(Some);
            }
            Action::Sit { name } => return self.sit(connection, Seat::new(&name)?).map(Some),
            Action::Leave => self.leave(connection),
            Action::Move { ply, square } => {
                self.as_player(connection, |room, player| room.play(player, ply, square.parse()?))?
            }
            Action::Resign => self.as_player(connection, |room, player| {
                room.ensure_in_play().map(|()| room.finish(Outcome::Win(!player), "resignation"))
            })?,
            Action::Draw => self.as_player(connection, |room, player| {
                room.ensure_in_play()?;
                if room.agree(player) {
                    room.finish(Outcome::Draw, "agreement");
                }
                Ok(())
            })?,
            Action::DeclineDraw => self.as_player(connection, |room, _| {
                room.ensure_in_play().map(|()| room.offer = None)
            })?,
            Action::Rematch => self.rematch(connection)?,
        }
        Ok(Some(Value::Null))
    }

    fn invite(&mut self, name: &str, terms: Terms, side: Option<usize>) -> Result<Value> {
        let seat = Seat::new(name)?;
        let mut seats = [Some(seat.clone()), None];
        seats.rotate_left(side.map_or_else(coin, Ok)? % 2);
        Ok(ticket(&self.open(terms, seats)?, &seat))
    }

    fn enqueue(&mut self, waiter: Waiter, terms: Terms) -> Result<Option<Value>> {
        self.leave(waiter.outbox.connection);
        let Some(first) = self.queue.remove(&terms.check()?) else {
            self.queue.insert(terms, waiter);
            return Ok(None);
        };
        let mut seats = [Some(first.seat.clone()), Some(waiter.seat.clone())];
        let opened = coin().and_then(|turn| {
            seats.rotate_left(turn);
            self.open(terms, seats)
        });
        match &opened {
            Ok(room) => first.outbox.reply(first.request, Ok(ticket(room, &first.seat))),
            Err(_) => drop(self.queue.insert(terms, first)),
        }
        Ok(Some(ticket(&opened?, &waiter.seat)))
    }

    fn open(&mut self, terms: Terms, seats: [Option<Seat>; 2]) -> Result<String> {
        let in_progress = self.venues.values().filter(|venue| !venue.room.is_over()).count();
        ensure!(
            in_progress < self.most_rooms,
            "the server is full: it allows {} games at once",
            self.most_rooms
        );
        let room = Room::new(terms.check()?, seats)?;
        self.store.save(&room)?;
        Ok(self.admit(room))
    }

    fn admit(&mut self, room: Room) -> String {
        let id = room.id.clone();
        self.venues.insert(
            id.clone(),
            Venue { room, audience: HashMap::new(), last_active: Instant::now() },
        );
        id
    }

    fn watch(&mut self, from: &Outbox, id: &str, token: Option<&str>) -> Result<Value> {
        self.leave(from.connection);
        if !self.venues.contains_key(id) {
            self.admit(self.store.load(id)?);
        }
        let venue = self.venues.get_mut(id).context("there is no such game")?;
        let seat = token.and_then(|token| venue.room.seat_of(token));
        venue.audience.insert(from.connection, (from.clone(), seat));
        self.whereabouts.insert(from.connection, id.to_owned());
        // A spectator's coming is not news, and telling everyone would let a crowd flood itself.
        if seat.is_some() {
            venue.announce()
        } else {
            from.send(venue.state())
        }
        Ok(json!({ "seat": seat.map(letter) }))
    }

    fn sit(&mut self, connection: u64, seat: Seat) -> Result<Value> {
        let (id, held) = self.place_of(connection)?;
        ensure!(held.is_none(), "you have a seat already");
        self.change(&id, |room| room.sit(seat.clone()))?;
        Ok(ticket(&id, &seat))
    }

    fn rematch(&mut self, connection: u64) -> Result<()> {
        let (id, player) = self.place_of(connection)?;
        let mut room = self.venues[&id].room.clone();
        ensure!(
            room.is_over() && room.next.is_none(),
            "a rematch can follow only a finished game, and only once"
        );
        if room.agree(player.context("only a player can do that")?) {
            let [x, o] = room.seats.clone();
            room.next = Some(self.open(room.terms, [o, x])?);
        }
        self.change(&id, |old| {
            *old = room;
            Ok(())
        })
    }

    fn leave(&mut self, connection: u64) {
        self.queue.retain(|_, waiter| waiter.outbox.connection != connection);
        let venue = self.whereabouts.remove(&connection).and_then(|id| self.venues.get_mut(&id));
        if let Some(venue) = venue
            && let Some((_, Some(_))) = venue.audience.remove(&connection)
        {
            venue.announce();
        }
    }

    fn place_of(&self, connection: u64) -> Result<(String, Option<Player>)> {
        let id = self.whereabouts.get(&connection).context("you are not in a game")?;
        Ok((id.clone(), self.venues[id].audience[&connection].1))
    }

    fn as_player(
        &mut self,
        connection: u64,
        edit: impl FnOnce(&mut Room, Player) -> Result<()>,
    ) -> Result<()> {
        let (id, seat) = self.place_of(connection)?;
        self.change(&id, |room| edit(room, seat.context("only a player can do that")?))
    }

    /// Edits a copy, stores it, and only then makes it so and tells the room.
    fn change(&mut self, id: &str, edit: impl FnOnce(&mut Room) -> Result<()>) -> Result<()> {
        let venue = self.venues.get_mut(id).context("there is no such game")?;
        let mut room = venue.room.clone();
        edit(&mut room)?;
        self.store.save(&room)?;
        venue.room = room;
        venue.announce();
        Ok(())
    }

    fn keep_time(&mut self) {
        let flagged: Vec<(String, Player)> = self
            .venues
            .iter()
            .filter_map(|(id, venue)| Some((id.clone(), venue.room.flagged()?)))
            .collect();
        for (id, loser) in flagged {
            // If it cannot be saved, the next tick tries again.
            drop(self.change(&id, |room| {
                room.finish(Outcome::Win(!loser), "time");
                Ok(())
            }));
        }
        self.venues.retain(|_, Venue { room, audience, last_active }| {
            !audience.is_empty()
                || room.ticking().is_some()
                || (!room.is_over() && last_active.elapsed() < LINGER)
        });
    }
}

impl Venue {
    fn state(&self) -> Utf8Bytes {
        let mut room = self.room.public();
        room["present"] = json!(
            Player::BOTH
                .map(|player| self.audience.values().any(|(_, seat)| *seat == Some(player)))
        );
        json!({ "room": room }).to_string().into()
    }

    fn announce(&mut self) {
        self.last_active = Instant::now();
        let state = self.state();
        self.audience.values().for_each(|(outbox, _)| outbox.send(state.clone()));
    }
}

fn ticket(room: &str, seat: &Seat) -> Value {
    json!({ "room": room, "token": seat.token })
}

fn coin() -> Result<usize> {
    Ok(usize::from_str_radix(&secret::<1>()?, 16)? % 2)
}
