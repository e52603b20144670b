//! Openings: reading them, and making balanced ones.

mod book;
mod generate;

pub use book::OpeningFlags;
pub use generate::Generate;
