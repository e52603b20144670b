//! Messages on their way to a browser.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use axum::extract::ws::Utf8Bytes;
use serde_json::{Value, json};
use tokio::sync::{Notify, mpsc};

use crate::limits::{self, Busy};
use crate::visitors::Visitor;

/// The way to one browser. Sending never blocks.
#[derive(Clone)]
pub struct Outbox {
    pub connection: u64,
    pub visitor: Visitor,
    messages: mpsc::Sender<Utf8Bytes>,
    overflowed: Arc<Notify>,
}

impl Outbox {
    /// The outbox of a new connection, and the receiver of its messages.
    pub fn new(visitor: Visitor) -> (Outbox, mpsc::Receiver<Utf8Bytes>) {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);
        let (messages, unsent) = mpsc::channel(limits::UNSENT_MESSAGES);
        let connection = NEXT_NUMBER.fetch_add(1, Relaxed);
        (Outbox { connection, visitor, messages, overflowed: Arc::default() }, unsent)
    }

    /// Ends once a message has been dropped because the browser reads too slowly.
    pub async fn overflowed(&self) {
        self.overflowed.notified().await;
    }

    pub fn send(&self, message: Utf8Bytes) {
        if self.messages.try_send(message).is_err() {
            self.overflowed.notify_one();
        }
    }

    pub fn reply(&self, id: u64, result: Result<Value>) {
        let message = match result {
            Ok(value) => json!({ "id": id, "ok": value }),
            Err(error) if error.is::<Busy>() => {
                json!({ "id": id, "error": error.to_string(), "retry": true })
            }
            Err(error) => json!({ "id": id, "error": format!("{error:#}") }),
        };
        self.send(message.to_string().into());
    }
}
