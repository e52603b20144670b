//! Proof and disproof numbers.

/// Estimates of the work left to show that the side to move gets its way (the proof number), and
/// that it does not (the disproof number). Zero means done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ProofNumbers {
    pub proof: f32,
    pub disproof: f32,
}

/// Estimates stay below this, so that infinity only ever means "impossible".
pub(super) const LARGEST_NUMBER: f32 = 1e30;

impl ProofNumbers {
    pub const PROVEN: ProofNumbers = ProofNumbers { proof: 0.0, disproof: f32::INFINITY };
    pub const DISPROVEN: ProofNumbers = ProofNumbers { proof: f32::INFINITY, disproof: 0.0 };
    pub const UNLIMITED: ProofNumbers =
        ProofNumbers { proof: f32::INFINITY, disproof: f32::INFINITY };

    /// Numbers of about two to these powers. Neither is zero or infinite.
    #[inline(always)]
    pub fn from_doublings(proof: f32, disproof: f32) -> ProofNumbers {
        ProofNumbers { proof: exp2(proof), disproof: exp2(disproof) }
    }

    pub fn is_known(self) -> bool {
        self.proof == 0.0 || self.disproof == 0.0
    }
}

/// A rough power of two that, unlike the system's, is quick and the same on every platform.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as u32)
}
