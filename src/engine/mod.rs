//! The engine as its callers see it: options, and a worker that answers with events.

mod catalogue;
mod event;
mod facade;
mod options;
mod worker;

pub(crate) use catalogue::{Description, Kind, catalogue};
pub(crate) use event::Event;
pub(crate) use facade::Engine;
pub(crate) use options::{Options, Setting};
#[cfg(feature = "unstable")]
pub use worker::Worker;
