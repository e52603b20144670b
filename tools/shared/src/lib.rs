//! What Ninefold's tools have in common. It may change in any release.

mod console;
mod files;
mod process;
mod progress;
mod shard;
pub mod ugi;

pub use console::{exit_code, print};
pub use files::write_whole;
pub use process::{CommandLine, Fault, Process};
pub use progress::Progress;
pub use shard::Shard;
