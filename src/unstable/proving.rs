//! The solver, one question at a time, for `ninefold-prove`.

pub use crate::solver::inquiry::{Inquiry, Workspace};
pub use crate::solver::proof_numbers::ProofNumbers;
pub use crate::solver::question::Question;
