//! Tests of the `ninefold` binary and of the public library.

mod bad_input;
mod commands;
mod dialects;
mod harness;
mod interleaving;
mod manual;
mod networks;
mod notation;
mod ordering;
mod people;
mod pipelines;
mod resources;
mod rules;
mod search;
mod solver;
