//! Exact values. The network only chooses where to look; the rules decide every value.

mod dfpn;
mod dive;
pub(crate) mod guide;
#[cfg(feature = "unstable")]
pub(crate) mod inquiry;
pub(crate) mod proof_numbers;
pub(crate) mod question;
mod table;
mod values;

pub(crate) use values::{Budget, Resources, Solver};
pub use values::{Solution, Value};
