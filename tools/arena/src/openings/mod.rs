//! Openings: reading them, and making new ones.

mod book;
mod generate;

pub use book::{BuiltIn, OpeningFlags};
pub use generate::Generate;
