//! The network's layers in the integer form that the kernels read.

use bytemuck::{Pod, Zeroable};

use super::features::{FREE_MOVE, PHASES};
use super::lines::LINE_FEATURES;
use super::weights::{Calibration, L1, L2, OUTPUTS, WIDTH};
use crate::game::Pattern;

/// A lane's value 1, where its activation saturates.
pub(super) const ACCUMULATOR_ONE: i16 = 512;
/// The value 1 after SCReLU.
pub(super) const ACTIVE_ONE: i32 = 128;
/// The value 1 of L1 and L2 activations.
pub(super) const HIDDEN_ONE: i16 = 512;
pub(super) const HIDDEN_CAP: i16 = super::weights::ACTIVATION_CAP as i16 * HIDDEN_ONE;
/// Takes L1's sum to the scale of `HIDDEN_ONE`.
pub(super) const L1_SHIFT: i32 = 4;
/// Takes L2's sum to the scale of `HIDDEN_ONE`.
pub(super) const L2_SHIFT: i32 = 10;
/// Takes the outputs' sums to a score, and to the scale of `DOUBLING`.
pub(super) const OUTPUT_SHIFT: i32 = 12;
/// The risk doubles when its output rises by this.
pub(super) const DOUBLING: i32 = 64;

/// Takes the policy's sums to the scale of `NAT`.
pub(super) const POLICY_SHIFT: i32 = 5;
/// A cell is e times as likely to be best when its logit is higher by this.
pub(crate) const NAT: i32 = 64;

/// One perspective of the accumulator. Its elements are called lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [i16; WIDTH]);

impl Row {
    #[inline(always)]
    pub fn add(&mut self, added: &Row) {
        for (lane, &added) in self.0.iter_mut().zip(&added.0) {
            *lane = lane.wrapping_add(added);
        }
    }
}

/// The lanes of the side to move, then the opponent's.
pub(super) type Accumulator = [Row; 2];

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bucket {
    pub accumulator_bias: Accumulator,
    pub l1: L1Layer,
    /// Its first outputs are the cells' logits. It has L1's shape so as to share its kernels.
    pub policy: L1Layer,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct L1Layer {
    pub bias: [i32; L1],
    /// For each four lanes, every output's four weights: the order that SIMD multiplies in.
    pub by_quad: [[[i8; 4]; L1]; 2 * WIDTH / 4],
    /// The same weights for each two lanes: the order of the portable path.
    pub by_pair: [[[i16; 2]; L1]; WIDTH],
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct L2Layer {
    pub bias: [i32; L2],
    /// For each two inputs, every unit's two weights.
    pub by_pair: [[[i16; 2]; L2]; L1],
    pub outputs: [[i32; L2]; OUTPUTS],
    pub output_bias: [i32; OUTPUTS],
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Stack {
    pub buckets: [Bucket; FREE_MOVE + 1],
    pub l2: L2Layer,
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Head {
    pub stacks: [Stack; PHASES],
    pub calibration: Calibration,
}

/// What one board adds to a player's lanes, for each pattern as that player sees it.
pub(super) type BoardRows = [Row; Pattern::COUNT];

#[derive(Zeroable)]
pub(super) struct Tables {
    pub boards: [BoardRows; 9],
    /// What the forced board's pattern adds.
    pub forced: [Accumulator; Pattern::COUNT],
    /// What a feature of one player's lines adds to their lanes and to the opponent's, as it goes and as it comes.
    pub lines: [[Accumulator; 2]; LINE_FEATURES],
    /// Whether any of those is not zero.
    pub has_lines: bool,
    pub heads: [Head; 2],
}
