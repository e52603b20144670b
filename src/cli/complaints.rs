//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::notation::printable;

/// Unlike `eprintln!`, it does not panic if standard error is closed.
pub(super) fn complain(message: impl Display) {
    drop(writeln!(io::stderr(), "ninefold: {}", printable(&message.to_string())));
}
