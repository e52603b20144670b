//! Tests of the `ninefold-arena` binary. Those that play shell scripts need Unix.

#[cfg(unix)]
mod broken_engines;
#[cfg(unix)]
mod dialogue;
#[cfg(unix)]
mod docs;
mod harness;
#[cfg(unix)]
mod identity;
#[cfg(unix)]
mod interruptions;
mod matches;
mod rating;
mod repeats;
mod reports;
mod resuming;
mod suites;
mod tournaments;
#[cfg(windows)]
mod windows;
