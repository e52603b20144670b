//! The policy, which is a linear map from the activated lanes to the cells' logits.

use ninefold::unstable::training::{L1Weights, POLICY, WIDTH};

use super::linear::{add, add_scaled, dot};

type Lanes = [f32; 2 * WIDTH];

#[inline(always)]
pub fn forward(squares: &Lanes, bucket: &L1Weights) -> [f32; POLICY] {
    let mut logits = bucket.policy_bias;
    for (logit, weights) in logits.iter_mut().zip(&bucket.policy) {
        *logit += dot(squares, weights);
    }
    logits
}

#[inline(always)]
pub fn backward(
    squares: &Lanes,
    errors: &[f32; POLICY],
    bucket: &L1Weights,
    gradient: &mut L1Weights,
    lane_errors: &mut Lanes,
) {
    add(&mut gradient.policy_bias, errors);
    for ((&error, weights), slopes) in errors.iter().zip(&bucket.policy).zip(&mut gradient.policy) {
        add_scaled(slopes, squares, error);
        add_scaled(lane_errors, weights, error);
    }
}
