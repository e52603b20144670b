//! Ninefold for JavaScript. `docs/web.md` describes the package that is built around this module.
#![cfg(target_family = "wasm")]

mod data;
mod engine;
mod games;
mod position;
