//! The network's parameters, as the trainer learns them and the file stores them.
//!
//! Every matrix has one row for each input.

use bytemuck::{Pod, Zeroable};

use super::features::{FEATURES, FREE_MOVE};

/// Hidden units of the encoder, which turns a pattern's features into its embedding.
pub const ENCODER: usize = 128;
/// The length of a pattern's embedding.
pub const EMBEDDING: usize = 32;
/// Accumulator lanes for each player.
pub const LANES: usize = 64;
/// Outputs of a gate. Each feeds the tail twice, by its positive and its negative part.
pub const GATE: usize = 16;
/// Hidden units of a tail.
pub const TAIL: usize = 32;
/// The logit of the expected score, and then the binary logarithm of the risk.
pub const OUTPUTS: usize = 2;
/// Gate and tail activations stop here.
pub const ACTIVATION_CAP: f32 = 8.0;
/// Gate weights are whole multiples of this.
pub const GATE_STEP: f32 = 1.0 / 64.0;
/// No gate weight is larger, so that four products fit in 16 bits.
pub const GATE_LIMIT: f32 = 63.0 * GATE_STEP;
/// Tail weights are whole multiples of this.
pub const TAIL_STEP: f32 = 1.0 / 1024.0;
/// No tail weight is larger, so that a unit's sum fits in 32 bits.
pub const TAIL_LIMIT: f32 = 4.0;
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
    pub boards: [[[f32; LANES]; EMBEDDING]; 9],
    /// From the forced board's embedding to both players' lanes.
    pub forced: [[f32; 2 * LANES]; EMBEDDING],
    /// One head for each rule set: `standard`, then `codingame`.
    pub heads: [HeadWeights; 2],
}

/// The layers that belong to one rule set.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct HeadWeights {
    /// One gate for each forced board, and the last for a free move.
    pub gates: [GateWeights; FREE_MOVE + 1],
    /// From the gate's positive and then negative parts to the tail's hidden units.
    pub tail: [[f32; TAIL]; 2 * GATE],
    /// Added to the tail's hidden units.
    pub tail_bias: [f32; TAIL],
    /// For each output, the weight of each of the tail's hidden units.
    pub outputs: [[f32; TAIL]; OUTPUTS],
    /// Added to the outputs.
    pub output_bias: [f32; OUTPUTS],
    /// How scores become chances. It is fitted to games, apart from the rest.
    pub calibration: Calibration,
}

/// The first layer after the accumulator.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GateWeights {
    /// Added to the lanes before their activation.
    pub lane_bias: [f32; 2 * LANES],
    /// From the activated lanes to the gate's outputs.
    pub weights: [[f32; GATE]; 2 * LANES],
    /// Added to the gate's outputs.
    pub bias: [f32; GATE],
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
