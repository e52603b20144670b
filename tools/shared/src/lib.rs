//! What Ninefold's tools have in common. It may change in any release.

mod command_line;
mod console;
mod error_output;
mod files;
mod guard;
mod parallel;
mod process;
mod progress;
mod shard;
pub mod ugi;

pub use command_line::CommandLine;
pub use console::{exit_code, note, print};
pub use files::write_whole;
pub use parallel::in_parallel;
pub use process::{Fault, Process, Trace};
pub use progress::Progress;
pub use shard::Shard;
