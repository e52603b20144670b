//! One browser's socket.
//!
//! A request is a JSON object with an `id`. Its reply has that `id` and `ok` or `error`, and may
//! be preceded by messages with that `id` and `progress`. Messages with `room` come unasked.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, bail};
use axum::extract::ws::{Message, WebSocket};
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until, timeout};

use crate::engines::Engines;
use crate::limits::{self, RateLimit};
use crate::online::Lobby;
use crate::outbox::Outbox;
use crate::requests::Request;
use crate::{game, thinking};

/// What every connection may use.
pub struct Services {
    pub engines: Engines,
    pub lobby: Option<Lobby>,
}

struct Connection {
    services: Arc<Services>,
    outbox: Outbox,
    rate: RateLimit,
    thinking: Option<(Arc<AtomicBool>, JoinHandle<()>)>,
}

pub async fn serve(mut socket: WebSocket, services: Arc<Services>) {
    let (outbox, mut unsent) = Outbox::new();
    let mut connection = Connection { services, outbox, rate: RateLimit::new(), thinking: None };
    let mut heard = Instant::now();
    loop {
        tokio::select! {
            biased;
            () = connection.outbox.overflowed() => break,
            Some(message) = unsent.recv() => {
                if !matches!(timeout(limits::SILENCE, socket.send(Message::Text(message))).await, Ok(Ok(()))) {
                    break;
                }
            }
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => {
                    heard = Instant::now();
                    connection.receive(&text);
                }
                Some(Ok(_)) => {}
                Some(Err(_)) => {
                    let refusal = format!("a message must be text of at most {} bytes", limits::MESSAGE_BYTES);
                    let message = Message::text(json!({ "error": refusal }).to_string());
                    drop(timeout(limits::SILENCE, socket.send(message)).await);
                    break;
                }
                None => break,
            },
            () = sleep_until(heard + limits::SILENCE) => break,
        }
    }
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
            bail!("too many messages: the limit is {} a second", limits::MESSAGES_PER_SECOND);
        }
        Ok(match serde_json::from_value(message).context("the request cannot be read")? {
            Request::Hello => Some(
                json!({ "engines": self.services.engines.describe(), "online": self.services.lobby.is_some() }),
            ),
            Request::View { game } => Some(game::view(&game.record()?.end(), game.rules)),
            Request::Import { text } => Some(game::import(&text)?),
            Request::Export { game, names } => Some(game.pgn(names)?.into()),
            Request::Stop => {
                self.cancel();
                Some(Value::Null)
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
            lobby.depart(self.outbox.connection);
        }
    }
}
