//! The engine as its callers see it: options, and a worker thread that answers with events.

mod options;
mod worker;

pub(crate) use options::{Description, Kind, Options, Setting, SettingError, catalogue};
pub(crate) use worker::{Engine, Event};
