//! The NNUE that evaluates a position. `docs/network.md` describes it.

mod calibration;
mod evaluator;
pub(crate) mod features;
mod file;
mod network;
mod quantise;
mod simd;
pub(crate) mod weights;

pub use calibration::Wdl;
pub(crate) use evaluator::Evaluator;
pub use evaluator::Forecast;
pub use file::NetworkError;
pub use network::Network;
pub(crate) use simd::SimdPath;
