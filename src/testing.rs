//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Position, Square};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Every position of a random game, from the start to the end.
pub fn game() -> impl Strategy<Value = Vec<Position>> {
    prop::collection::vec(any::<prop::sample::Index>(), 81).prop_map(|choices| {
        let mut positions = vec![Position::start()];
        for choice in choices {
            let position = positions[positions.len() - 1];
            let moves: Vec<Square> = position.legal_moves().collect();
            if !moves.is_empty() {
                positions.push(position.after(*choice.get(&moves)));
            }
        }
        positions
    })
}
