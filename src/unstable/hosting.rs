//! The engine with no threads, streams or command line of its own, for `ninefold-wasm`.

use crate::notation::Notation;
use crate::notation::lines::read_str;
use crate::notation::reader::Entries;

#[cfg(target_family = "wasm")]
pub use crate::assets::set_fetch;
pub use crate::engine::Worker;
pub use crate::openings::json::moves as openings_json;
pub use crate::platform::set_pause;
pub use crate::protocol::hosted::Dialogue;
pub use crate::review::render::json::game as review_json;

/// The nodes that a review gives each position, unless it is told otherwise.
pub const DEFAULT_REVIEW_NODES: u64 = crate::review::DEFAULT_NODES;

/// The games and positions in `text`, whose moves are in `notation`.
pub fn entries(text: &str, notation: Notation) -> Entries<&[u8]> {
    Entries::new(read_str(text), notation.move_format())
}
