//! Who is waiting for a quick match.

use std::collections::HashMap;

use anyhow::anyhow;

use super::room::{Seat, Terms};
use crate::outbox::Outbox;

pub struct Waiter {
    pub outbox: Outbox,
    /// The request that is answered when there is a match.
    pub request: u64,
    pub seat: Seat,
    /// The same for all of one browser's tabs.
    pub browser: Option<String>,
}

/// At most one waits for any terms, since a second makes a match.
#[derive(Default)]
pub struct Queue(HashMap<Terms, Waiter>);

impl Queue {
    /// Takes out an opponent for `new`. Its own other tab gives up its place instead.
    pub fn take_opponent(&mut self, new: &Waiter, terms: Terms) -> Option<Waiter> {
        self.0.retain(|_, old| {
            let is_same = old.seat.token == new.seat.token
                || (old.browser.is_some() && old.browser == new.browser);
            if is_same {
                old.outbox.reply(old.request, Err(anyhow!("you are now waiting in another tab")));
            }
            !is_same
        });
        self.0.remove(&terms)
    }

    pub fn add(&mut self, waiter: Waiter, terms: Terms) {
        self.0.insert(terms, waiter);
    }

    pub fn remove(&mut self, connection: u64) {
        self.0.retain(|_, waiter| waiter.outbox.connection != connection);
    }
}
