//! An Ultimate Tic-Tac-Toe engine: the rules, a search, and the `ninefold` program.
//!
//! This plays a game, with X searching deeper than O:
//!
//! ```
//! use ninefold::{Limits, Player, Position, Rules, Searcher};
//!
//! let mut searcher = Searcher::new(16)?;
//! let mut position = Position::start();
//! position.play("e5".parse()?)?;
//! assert_eq!(position.to_string(), "9/9/9/9/4x4/9/9/9/9 o 1 e5");
//!
//! let outcome = loop {
//!     if let Some(outcome) = position.outcome(Rules::Standard) {
//!         break outcome;
//!     }
//!     let depth = if position.side_to_move() == Player::X { 8 } else { 1 };
//!     let report = searcher.search(&position, &Limits::depth(depth));
//!     position.play(report.best_move().expect("the game is not over"))?;
//! };
//! println!("{outcome:?} after {} moves", position.ply());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What only the command line calls goes unused without it.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod assets;
#[cfg(feature = "cli")]
mod cli;
mod container;
mod engine;
mod eval;
#[cfg(feature = "cli")]
mod files;
mod game;
mod hash_table;
mod memory;
mod notation;
mod openings;
mod platform;
mod protocol;
mod review;
mod search;
mod solver;
#[cfg(test)]
mod testing;
#[cfg(feature = "unstable")]
pub mod unstable;

#[cfg(feature = "cli")]
pub use cli::run;
pub use eval::{Network, NetworkError, Wdl};
pub use game::{BoardState, Fact, IllegalMove, Outcome, Player, Position, Rules, Square, Symmetry};
pub use memory::OutOfMemory;
pub use notation::{Notation, ParseError, ReadError, Record, RecordedMove, Records};
pub use openings::{OpeningMove, OpeningTree, OpeningTreeError};
pub use review::{Explanation, Mark, MoveReview, Standing};
pub use search::{Clock, Evaluation, Limits, Line, Report, ScoreBound, Searcher, Signals};
pub use solver::{Solution, Value};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
