//! Tests that drive the real `ninefold-prove`.

mod certificates;
mod estimates;
mod harness;
mod runs;
