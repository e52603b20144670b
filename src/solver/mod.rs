//! Exact values. The network only chooses where to look; the rules decide every value.

mod estimate;
mod proof;
mod table;
mod values;

pub(crate) use values::{Budget, Solver};
pub use values::{Solution, Value};
