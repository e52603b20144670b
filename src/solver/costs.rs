//! Proof and disproof numbers.

/// The work that seems to be left in proving that the side to move gets its way, and in refuting
/// that. Zero means done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Costs {
    pub prove: f32,
    pub refute: f32,
}

/// Estimates stay below this, so that infinity only ever means "impossible".
pub(super) const LARGEST_COST: f32 = 1e30;

impl Costs {
    pub const PROVEN: Costs = Costs { prove: 0.0, refute: f32::INFINITY };
    pub const REFUTED: Costs = Costs { prove: f32::INFINITY, refute: 0.0 };
    pub const UNLIMITED: Costs = Costs { prove: f32::INFINITY, refute: f32::INFINITY };

    /// Costs of about two to these powers. Neither is zero or infinite.
    #[inline(always)]
    pub fn from_doublings(prove: f32, refute: f32) -> Costs {
        Costs { prove: exp2(prove), refute: exp2(refute) }
    }

    pub fn is_known(self) -> bool {
        self.prove == 0.0 || self.refute == 0.0
    }
}

/// A rough power of two that, unlike the system's, is quick and the same on every platform.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as u32)
}
