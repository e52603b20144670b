//! The engine as its callers see it: options, and a worker thread that answers with events.

mod catalogue;
mod options;
mod worker;

pub(crate) use catalogue::{Description, Kind, catalogue};
pub(crate) use options::{Options, Setting, SettingError};
pub(crate) use worker::{Engine, Event};
