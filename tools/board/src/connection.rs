//! One browser's socket.
//!
//! A request is a JSON object with an `id`. Its reply has that `id` and `ok` or `error`, and may
//! be preceded by messages with that `id` and `progress`. An `error` with `retry` will pass, and one
//! with no `id` ends the connection. Messages with `room` come unasked.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use ninefold::OpeningTree;
use ninefold::unstable::hosting::openings_json;
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::{Instant, interval_at, sleep_until, timeout};

use crate::engines::Engines;
use crate::limits::{self, Busy, RateLimit};
use crate::online::Lobby;
use crate::outbox::Outbox;
use crate::requests::Request;
use crate::thinking;
use crate::visitors::Visitor;

/// What every connection may use.
pub struct Services {
    pub engines: Engines,
    pub lobby: Option<Lobby>,
    /// Where other computers reach the page, if they can.
    pub address: Option<String>,
}

struct Connection {
    services: Arc<Services>,
    outbox: Outbox,
    rate: RateLimit,
    /// When the page last said anything. In a hidden tab that is seldom.
    heard: Instant,
    /// When the link last carried anything. The browser answers a ping even for a hidden tab.
    alive: Instant,
    thinking: Option<(Arc<AtomicBool>, JoinHandle<()>)>,
}

pub async fn serve(mut socket: WebSocket, visitor: Visitor, services: Arc<Services>) {
    let (outbox, mut unsent) = Outbox::new(visitor);
    let rate = RateLimit::new(limits::MESSAGE_BURST, limits::MESSAGES_PER_SECOND);
    let now = Instant::now();
    let mut connection =
        Connection { services, outbox, rate, heard: now, alive: now, thinking: None };
    let mut pings = interval_at(now + limits::PING_INTERVAL, limits::PING_INTERVAL);
    loop {
        tokio::select! {
            biased;
            () = connection.outbox.overflowed() => break,
            Some(message) = unsent.recv() => {
                if !delivers(&mut socket, Message::Text(message)).await {
                    break;
                }
            }
            _ = pings.tick() => {
                if !delivers(&mut socket, Message::Ping(Bytes::new())).await {
                    break;
                }
            }
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => {
                    (connection.heard, connection.alive) = (Instant::now(), Instant::now());
                    connection.receive(&text);
                }
                Some(Ok(_)) => connection.alive = Instant::now(),
                Some(Err(_)) => {
                    let cause = format!("a message must be text of at most {} bytes", limits::MESSAGE_BYTES);
                    refuse(socket, &cause).await;
                    break;
                }
                None => break,
            },
            () = sleep_until((connection.heard + limits::SILENCE).min(connection.alive + limits::DEAD_LINK)) => break,
        }
    }
}

async fn delivers(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(limits::DEAD_LINK, socket.send(message)).await, Ok(Ok(())))
}

/// Says why, and hangs up. A browser hides the reason for a refused upgrade from its page.
pub async fn refuse(mut socket: WebSocket, cause: &str) {
    delivers(&mut socket, Message::text(json!({ "error": cause }).to_string())).await;
    // Hanging up on unread input would reset the connection, and could lose the message.
    drop(timeout(Duration::from_secs(1), socket.recv()).await);
}

impl Connection {
    fn receive(&mut self, text: &str) {
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        let id = message["id"].as_u64().unwrap_or_default();
        if let Some(result) = self.answer(id, message).transpose() {
            self.outbox.reply(id, result);
        }
    }

    /// The reply, unless another thread will send it.
    fn answer(&mut self, id: u64, message: Value) -> Result<Option<Value>> {
        if !self.rate.allows_one() {
            let limit = limits::MESSAGES_PER_SECOND;
            bail!(Busy(format!("too many messages: the limit is {limit} a second")));
        }
        Ok(match serde_json::from_value(message).context("the request cannot be read")? {
            Request::Hello => {
                let Services { engines, lobby, address } = &*self.services;
                Some(
                    json!({ "engines": engines.describe(), "online": lobby.is_some(), "address": address }),
                )
            }
            Request::Stop => {
                self.cancel();
                Some(Value::Null)
            }
            Request::Theory { game } => {
                let tree = OpeningTree::built_in(game.rules);
                Some(game.record()?.positions().iter().map(|it| openings_json(&tree, it)).collect())
            }
            Request::Think { game, engine, task } => {
                self.cancel();
                let previous = self.thinking.take();
                let cancelled = Arc::new(AtomicBool::new(false));
                let job = thinking::Job {
                    id,
                    record: game.record()?,
                    rules: game.rules,
                    task,
                    cancelled: Arc::clone(&cancelled),
                    outbox: self.outbox.clone(),
                };
                let services = Arc::clone(&self.services);
                // One at a time, so that a connection never holds more than one process.
                let handle = tokio::spawn(async move {
                    if let Some((_, previous)) = previous {
                        drop(previous.await);
                    }
                    drop(
                        tokio::task::spawn_blocking(move || job.run(&services.engines, engine))
                            .await,
                    );
                });
                self.thinking = Some((cancelled, handle));
                None
            }
            Request::Online { action } => {
                let lobby = self
                    .services
                    .lobby
                    .as_ref()
                    .context("this server hosts no games; start it with --listen")?;
                lobby.ask(self.outbox.clone(), id, action)?;
                None
            }
        })
    }

    fn cancel(&self) {
        if let Some((cancelled, _)) = &self.thinking {
            cancelled.store(true, Relaxed);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.cancel();
        if let Some(lobby) = &self.services.lobby {
            // A link that died without a word has been gone for as long as it was silent.
            let silence = Some(self.alive.elapsed()).filter(|&time| time >= limits::DEAD_LINK);
            lobby.depart(self.outbox.connection, silence.unwrap_or_default());
        }
    }
}
