//! The NNUE that evaluates a position. `docs/network.md` describes it.

mod cache;
mod calibration;
mod error;
mod evaluator;
pub(crate) mod features;
pub(crate) mod file;
mod layers;
mod lines;
mod network;
mod quantise;
mod rows;
mod simd;
pub(crate) mod weights;

pub(crate) use cache::{Cache, CachedEvaluator};
pub use calibration::Wdl;
pub use error::NetworkError;
pub(crate) use evaluator::Evaluator;
pub use evaluator::PlayerOutput;
pub(crate) use layers::NAT;
pub use network::Network;
pub(crate) use simd::SimdPath;
