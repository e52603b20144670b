//! Proof and disproof numbers.

/// Estimates of the work left to show that the side to move succeeds (the proof number), and
/// that it does not (the disproof number). Zero means done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProofNumbers {
    /// The work to show that it does.
    pub proof: f32,
    /// The work to show that it does not.
    pub disproof: f32,
}

/// Estimates stay below this, so that infinity only ever means "impossible".
pub(super) const LARGEST_NUMBER: f32 = 1e30;

impl ProofNumbers {
    pub(super) const PROVEN: ProofNumbers = ProofNumbers { proof: 0.0, disproof: f32::INFINITY };
    pub(super) const DISPROVEN: ProofNumbers = ProofNumbers { proof: f32::INFINITY, disproof: 0.0 };
    pub(super) const UNLIMITED: ProofNumbers =
        ProofNumbers { proof: f32::INFINITY, disproof: f32::INFINITY };

    /// Numbers of about two to these powers. Neither is zero or infinite.
    #[inline(always)]
    pub(super) fn from_doublings(proof: f32, disproof: f32) -> ProofNumbers {
        ProofNumbers { proof: exp2(proof), disproof: exp2(disproof) }
    }

    pub(super) fn is_known(self) -> bool {
        self.proof == 0.0 || self.disproof == 0.0
    }
}

/// A rough power of two that, unlike the system's, is quick and the same on every platform.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as u32)
}
