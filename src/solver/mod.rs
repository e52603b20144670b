//! Exact values. The network only chooses where to look; the rules decide every value.

mod dfpn;
mod dive;
mod driver;
pub(crate) mod guide;
#[cfg(feature = "unstable")]
pub(crate) mod inquiry;
pub(crate) mod proof_numbers;
pub(crate) mod question;
mod table;
mod value;

pub use driver::Solution;
pub(crate) use driver::{Budget, Resources, Solver};
pub(crate) use table::Recent;
pub use value::Value;
