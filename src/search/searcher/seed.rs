//! The seed that makes the book and the levels vary from game to game.

use std::hash::{BuildHasher, RandomState};

use web_time::SystemTime;

/// The seed of this game and the ply at which it was last used, once there is one.
#[derive(Default)]
pub(super) struct GameSeed(Option<(u64, usize)>);

impl GameSeed {
    /// A search that is no later than the last begins another game, even if nobody said so.
    pub fn at(&mut self, ply: usize) -> u64 {
        let same_game = self.0.filter(|&(_, last_ply)| ply > last_ply);
        // `RandomState` alone is the same in forked processes, and at every start in WebAssembly.
        let fresh = || RandomState::new().hash_one(SystemTime::now());
        let seed = same_game.map_or_else(fresh, |(seed, _)| seed);
        self.0 = Some((seed, ply));
        seed
    }
}
