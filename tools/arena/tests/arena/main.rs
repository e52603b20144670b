//! Tests of the `ninefold-arena` binary.

#[cfg(unix)]
mod broken_engines;
#[cfg(unix)]
mod docs;
mod harness;
mod matches;
