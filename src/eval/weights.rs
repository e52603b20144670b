//! The network's parameters, as the trainer learns them and the file stores them.
//!
//! A matrix has one row for each input, unless it says otherwise.

use bytemuck::{Pod, Zeroable};

use super::features::{FEATURES, FREE_MOVE, PHASES};
use super::lines::LINE_FEATURES;

/// Hidden units of the encoder, which turns a pattern's features into its embedding.
pub const ENCODER: usize = 512;
/// The length of a pattern's embedding.
pub const EMBEDDING: usize = 128;
/// The accumulator's width, in lanes, for each perspective.
pub const WIDTH: usize = 64;
/// Units of the first hidden layer. Each feeds L2 twice, by its positive and its negative part.
pub const L1: usize = 16;
/// Units of the second hidden layer.
pub const L2: usize = 32;
/// The logit of the expected score, and then the binary logarithm of the risk.
pub const OUTPUTS: usize = 2;
/// The policy has a logit for each cell of the forced board.
pub const POLICY: usize = 9;
/// L1 and L2 activations stop here.
pub const ACTIVATION_CAP: f32 = 8.0;
/// L1 weights are whole multiples of this.
pub const L1_STEP: f32 = 1.0 / 64.0;
/// No L1 weight is larger, so that four products fit in 16 bits.
pub const L1_LIMIT: f32 = 63.0 * L1_STEP;
/// Policy weights are whole multiples of this.
pub const POLICY_STEP: f32 = 1.0 / 16.0;
/// No policy weight is larger, for the same reason.
pub const POLICY_LIMIT: f32 = 63.0 * POLICY_STEP;
/// L2 weights are whole multiples of this.
pub const L2_STEP: f32 = 1.0 / 1024.0;
/// No L2 weight is larger, so that a unit's sum fits in 32 bits.
pub const L2_LIMIT: f32 = 4.0;
/// A score is this many times the network's logit: 400 / ln 10.
pub const SCORE_PER_LOGIT: f32 = 173.717_8;
/// The plies at which the calibration has a knot.
pub const PLY_KNOTS: [f32; 7] = [0.0, 15.0, 26.0, 32.0, 37.0, 43.0, 55.0];
/// The sizes of logit at which it has one. The second sets apart the exact zeros of dead draws.
pub const LOGIT_KNOTS: [f32; 10] = [0.0, 0.005, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 24.0];

/// All the parameters of a network.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// From features to the encoder's hidden units.
    pub encoder: [[f32; ENCODER]; FEATURES],
    /// Added to the encoder's hidden units.
    pub encoder_bias: [f32; ENCODER],
    /// From the encoder's hidden units to the embedding.
    pub embedding: [[f32; EMBEDDING]; ENCODER],
    /// For each board, from its embedding to one player's lanes.
    pub boards: [[[f32; WIDTH]; EMBEDDING]; 9],
    /// From the forced board's embedding to both players' lanes.
    pub forced: [[f32; 2 * WIDTH]; EMBEDDING],
    /// From a feature of one player's lines to their lanes, and then to the opponent's.
    pub lines: [[f32; 2 * WIDTH]; LINE_FEATURES],
    /// One head for each rule set: `standard`, then `codingame`.
    pub heads: [HeadWeights; 2],
}

/// The layers that belong to one rule set.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct HeadWeights {
    /// One layer stack for each phase of the game.
    pub stacks: [StackWeights; PHASES],
    /// How scores become chances. It is fitted to games, apart from the rest.
    pub calibration: Calibration,
}

/// The layers from the accumulator to the outputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StackWeights {
    /// One bucket of L1 for each forced board, and the last for a free move.
    pub l1_buckets: [L1Weights; FREE_MOVE + 1],
    /// From L1's positive and then negative parts to L2's hidden units.
    pub l2: [[f32; L2]; 2 * L1],
    /// Added to L2's hidden units.
    pub l2_bias: [f32; L2],
    /// For each output, the weight of each of L2's hidden units.
    pub outputs: [[f32; L2]; OUTPUTS],
    /// Added to the outputs.
    pub output_bias: [f32; OUTPUTS],
}

/// The first layer after the accumulator.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct L1Weights {
    /// Added to the lanes before their activation.
    pub accumulator_bias: [f32; 2 * WIDTH],
    /// From the activated lanes to L1's outputs.
    pub weights: [[f32; L1]; 2 * WIDTH],
    /// Added to L1's outputs.
    pub bias: [f32; L1],
    /// For each cell's logit, the weight of each activated lane. A free move's are not used.
    pub policy: [[f32; 2 * WIDTH]; POLICY],
    /// Added to those logits.
    pub policy_bias: [f32; POLICY],
}

/// A grid of knots, over the ply and the size of the logit.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Calibration(pub [[Knot; LOGIT_KNOTS.len()]; PLY_KNOTS.len()]);

/// The favourite's win, a draw and their loss have the log-odds `lead`, `draw` and `-lead`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Knot {
    /// How far ahead the favourite is.
    pub lead: f32,
    /// How likely a draw is.
    pub draw: f32,
}

impl Weights {
    /// Every parameter, in the order of the file.
    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// Every parameter, in the order of the file.
    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}
