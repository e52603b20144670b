//! What the features of the big board's lines add to the lanes.

use ninefold::unstable::training::{WIDTH, active_features};

use super::linear::add;

type Lanes = [f32; 2 * WIDTH];

#[inline(always)]
pub fn forward(features: [u64; 2], weights: &[Lanes], lanes: &mut Lanes) {
    for (owner, features) in features.into_iter().enumerate() {
        for feature in active_features(features) {
            let rows = weights[feature].as_chunks::<WIDTH>().0;
            for (half, lanes) in lanes.as_chunks_mut().0.iter_mut().enumerate() {
                add(lanes, &rows[half ^ owner]);
            }
        }
    }
}

#[inline(always)]
pub fn backward(features: [u64; 2], errors: &Lanes, gradient: &mut [Lanes]) {
    for (owner, features) in features.into_iter().enumerate() {
        for feature in active_features(features) {
            let rows = gradient[feature].as_chunks_mut::<WIDTH>().0;
            for (half, errors) in errors.as_chunks().0.iter().enumerate() {
                add(&mut rows[half ^ owner], errors);
            }
        }
    }
}
