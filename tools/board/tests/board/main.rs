//! Tests of the `ninefold-board` binary. Those in a real browser need Chromium, and are ignored
//! unless asked for.

mod browser;
mod chromium;
mod client;
mod engines;
mod online;
mod server;
