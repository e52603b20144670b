//! Tests of the `ninefold-board` binary. Those of the page are in `../page` and `../browser`.

mod client;
mod engines;
mod limits;
mod online;
mod puzzles;
mod server;
