//! Tests of the `ninefold` binary and of the public library.

mod analysis;
mod bad_input;
mod book;
mod commands;
mod consistency;
mod dialects;
mod formats;
mod harness;
mod interleaving;
mod library;
mod manual;
mod networks;
mod notation;
mod openings;
mod ordering;
mod people;
mod pgn;
mod pipelines;
mod resources;
mod reviews;
mod rules;
mod search;
mod solver;
mod tables;
