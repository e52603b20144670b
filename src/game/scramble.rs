//! Mixing bits, for keys and for seeded choices.

/// A one-to-one mixing of the bits.
pub(crate) const fn scramble(bits: u64) -> u64 {
    let product = (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// A number from 0 up to 1, which is evenly spread if the `bits` are.
pub(crate) fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
