//! The rooms in memory, and what each request does to them.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossbeam_channel::{Receiver, select, tick};
use ninefold::{Outcome, Player};
use serde_json::{Value, json};

use super::mail::{Action, Mail};
use super::queue::{Queue, Waiter};
use super::quota::{Caps, Quota};
use super::room::{Room, Seat, Terms, secret};
use super::store::Store;
use super::venue::Venue;
use crate::game::letter;
use crate::outbox::Outbox;
use crate::visitors::Visitor;

const CLOCK_CHECK: Duration = Duration::from_millis(100);

pub struct Host {
    store: Store,
    quota: Quota,
    grace: Duration,
    venues: HashMap<String, Venue>,
    /// The room that each connection follows.
    whereabouts: HashMap<u64, String>,
    queue: Queue,
}

impl Host {
    pub fn new(store: Store, caps: Caps, grace: Duration) -> Result<Host> {
        let quota = Quota::new(caps, store.count()?);
        let (venues, whereabouts, queue) = Default::default();
        Ok(Host { store, quota, grace, venues, whereabouts, queue })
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
                    Ok(Mail::Departure { connection, gone_for }) => self.depart(connection, gone_for),
                    Err(_) => return,
                },
                recv(ticks) -> _ => self.keep_time(),
            }
        }
    }

    /// The reply, unless it must wait for an opponent.
    fn act(&mut self, from: &Outbox, request: u64, action: Action) -> Result<Option<Value>> {
        let connection = from.connection;
        // A request for a seat is made again if its reply is lost, and must not give a second one.
        if let Some(token) = action.ticket()
            && let Some(room) = self.store.room_of(token)?
        {
            return Ok(Some(ticket(&room, token)));
        }
        match action {
            Action::Find { .. } => {}
            Action::Invite { name, token, terms, side } => {
                return self.invite(from.visitor, Seat::new(&name, token)?, terms, side).map(Some);
            }
            Action::Queue { name, token, terms, visitor: browser } => {
                let seat = Seat::new(&name, token)?;
                return self
                    .enqueue(Waiter { outbox: from.clone(), request, seat, browser }, terms);
            }
            Action::Watch { room, token } => {
                return self.watch(from, &room, token.as_deref()).map(Some);
            }
            Action::Peek { room } => {
                return Ok(Some(match self.venues.get(&room) {
                    Some(venue) => venue.room.public(),
                    None => self.store.load(&room)?.public(),
                }));
            }
            Action::Sit { name, token } => {
                return self.sit(connection, Seat::new(&name, token)?).map(Some);
            }
            Action::Leave => self.leave(connection),
            Action::Move { ply, square } => {
                self.as_player(connection, |room, player| room.play(player, ply, square.parse()?))?
            }
            Action::Resign => self.as_player(connection, |room, player| {
                room.ensure_in_play()
                    .map(|()| room.finish(Some(Outcome::Win(!player)), "resignation"))
            })?,
            Action::Abort => self.as_player(connection, |room, _| room.abort())?,
            Action::Claim => self.claim(connection)?,
            Action::Draw => self.as_player(connection, |room, player| {
                room.ensure_in_play()?;
                if room.agree(player) {
                    room.finish(Some(Outcome::Draw), "agreement");
                }
                Ok(())
            })?,
            Action::DeclineDraw => self.as_player(connection, |room, _| {
                room.ensure_in_play().map(|()| room.offer = None)
            })?,
            Action::Rematch => self.rematch(from)?,
        }
        Ok(Some(Value::Null))
    }

    fn invite(
        &mut self,
        opener: Visitor,
        seat: Seat,
        terms: Terms,
        side: Option<usize>,
    ) -> Result<Value> {
        let mut seats = [Some(seat.clone()), None];
        seats.rotate_left(side.map_or_else(coin, Ok)? % 2);
        Ok(ticket(&self.open(opener, terms, seats)?, &seat.token))
    }

    fn enqueue(&mut self, waiter: Waiter, terms: Terms) -> Result<Option<Value>> {
        self.leave(waiter.outbox.connection);
        self.check_quota(waiter.outbox.visitor)?;
        let Some(first) = self.queue.take_opponent(&waiter, terms.check()?) else {
            self.queue.add(waiter, terms);
            return Ok(None);
        };
        let mut seats = [Some(first.seat.clone()), Some(waiter.seat.clone())];
        let opened = coin().and_then(|turn| {
            seats.rotate_left(turn);
            self.open(waiter.outbox.visitor, terms, seats)
        });
        match &opened {
            Ok(room) => first.outbox.reply(first.request, Ok(ticket(room, &first.seat.token))),
            Err(_) => self.queue.add(first, terms),
        }
        Ok(Some(ticket(&opened?, &waiter.seat.token)))
    }

    fn check_quota(&mut self, visitor: Visitor) -> Result<()> {
        let unfinished = self.venues.values().filter(|venue| !venue.room.is_over());
        let openers: Vec<Visitor> = unfinished.filter_map(|venue| venue.opener).collect();
        self.quota.check(visitor, &openers)
    }

    fn open(&mut self, opener: Visitor, terms: Terms, seats: [Option<Seat>; 2]) -> Result<String> {
        self.check_quota(opener)?;
        let room = Room::new(terms.check()?, seats)?;
        self.store.save(&room)?;
        self.quota.charge(opener);
        let id = room.id.clone();
        self.venues.insert(id.clone(), Venue::new(room, Some(opener), self.grace));
        Ok(id)
    }

    fn watch(&mut self, from: &Outbox, id: &str, token: Option<&str>) -> Result<Value> {
        self.leave(from.connection);
        if !self.venues.contains_key(id) {
            self.venues.insert(id.to_owned(), Venue::new(self.store.load(id)?, None, self.grace));
        }
        let venue = self.venues.get_mut(id).context("there is no such game")?;
        let seat = token.and_then(|token| venue.room.seat_of(token));
        venue.enter(from, seat);
        self.whereabouts.insert(from.connection, id.to_owned());
        Ok(json!({ "seat": seat.map(letter) }))
    }

    fn sit(&mut self, connection: u64, seat: Seat) -> Result<Value> {
        let venue = self.venue_of(connection)?;
        let id = venue.room.id.clone();
        if venue.room.seat_of(&seat.token).is_none() {
            ensure!(venue.seat_of(connection).is_none(), "you have a seat already");
            self.change(&id, |room| room.sit(seat.clone()))?;
        }
        Ok(ticket(&id, &seat.token))
    }

    fn claim(&mut self, connection: u64) -> Result<()> {
        let venue = self.venue_of(connection)?;
        let waits = Player::BOTH.map(|player| venue.claim_in(player));
        self.as_player(connection, |room, player| {
            let wait = waits[(!player).index()].context("your opponent is here")?;
            ensure!(wait.is_zero(), "your opponent has {} s more to come back", wait.as_secs() + 1);
            room.claim(player)
        })
    }

    fn rematch(&mut self, from: &Outbox) -> Result<()> {
        let venue = self.venue_of(from.connection)?;
        let player = venue.seat_of(from.connection).context("only a player can do that")?;
        let mut room = venue.room.clone();
        ensure!(
            room.is_over() && room.next.is_none(),
            "a rematch can follow only a finished game, and only once"
        );
        // No game starts for someone who has gone. They find an offer when they come back.
        if room.agree(player) && venue.is_present(!player) {
            let [x, o] = room.seats.clone();
            room.next = Some(self.open(from.visitor, room.terms, [o, x])?);
        }
        self.change(&room.id.clone(), |old| {
            *old = room;
            Ok(())
        })
    }

    fn leave(&mut self, connection: u64) {
        self.depart(connection, Duration::ZERO);
    }

    fn depart(&mut self, connection: u64, gone_for: Duration) {
        self.queue.remove(connection);
        let id = self.whereabouts.remove(&connection);
        if let Some(venue) = id.and_then(|id| self.venues.get_mut(&id)) {
            venue.leave(connection, gone_for);
        }
    }

    fn venue_of(&self, connection: u64) -> Result<&Venue> {
        Ok(&self.venues[self.whereabouts.get(&connection).context("you are not in a game")?])
    }

    fn as_player(
        &mut self,
        connection: u64,
        edit: impl FnOnce(&mut Room, Player) -> Result<()>,
    ) -> Result<()> {
        let venue = self.venue_of(connection)?;
        let (id, seat) = (venue.room.id.clone(), venue.seat_of(connection));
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
                room.finish(Some(Outcome::Win(!loser)), "time");
                Ok(())
            }));
        }
        self.venues.retain(|_, venue| venue.is_needed());
    }
}

fn ticket(room: &str, token: &str) -> Value {
    json!({ "room": room, "token": token })
}

fn coin() -> Result<usize> {
    Ok(usize::from_str_radix(&secret::<1>()?, 16)? % 2)
}
