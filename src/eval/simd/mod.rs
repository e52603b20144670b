//! The network's arithmetic, once for each instruction set. All give the same integers.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
pub(super) mod portable;

use std::fmt;

use super::layers::{Accumulator, BoardRows, Bucket, L2Layer};
use super::weights::{EMBEDDING, L1, OUTPUTS, WIDTH};
use crate::game::Pattern;

/// The patterns whose rows are worked out together: as many as keep their sums in registers.
pub(super) const TILE: usize = 5;

/// An instruction set that the network can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SimdPath {
    /// AVX-512 with the BW, VL and VNNI extensions.
    Avx512,
    /// AVX2, with the BMI extensions.
    Avx2,
    /// Arm's NEON, with the dot product extension.
    Neon,
    /// What any processor can run.
    Portable,
}

impl SimdPath {
    /// Every path, widest first.
    pub(crate) const ALL: [SimdPath; 4] =
        [SimdPath::Avx512, SimdPath::Avx2, SimdPath::Neon, SimdPath::Portable];

    /// The paths that this processor can run, widest first.
    pub(crate) fn supported() -> impl Iterator<Item = SimdPath> {
        SimdPath::ALL.into_iter().filter(|path| path.is_supported())
    }

    pub(crate) fn fastest() -> SimdPath {
        SimdPath::supported().find(|path| path.pays()).unwrap_or(SimdPath::Portable)
    }

    /// 512-bit registers made the search faster on AMD, which alone has SSE4a, and slower on Intel.
    fn pays(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            SimdPath::Avx512 => is_x86_feature_detected!("sse4a"),
            _ => true,
        }
    }

    pub(crate) fn is_supported(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            SimdPath::Avx512 => {
                SimdPath::Avx2.is_supported()
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
                    && is_x86_feature_detected!("avx512vnni")
            }
            #[cfg(target_arch = "x86_64")]
            SimdPath::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("lzcnt")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "aarch64")]
            SimdPath::Neon => std::arch::is_aarch64_feature_detected!("dotprod"),
            _ => self == SimdPath::Portable,
        }
    }
}

impl fmt::Display for SimdPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            SimdPath::Avx512 => "avx512",
            SimdPath::Avx2 => "avx2",
            SimdPath::Neon => "neon",
            SimdPath::Portable => "portable",
        })
    }
}

/// One board's change of pattern, as the new side to move sees it.
#[derive(Clone, Copy)]
pub(super) struct Update<'a> {
    pub rows: &'a BoardRows,
    pub before: Pattern,
    pub after: Pattern,
}

/// A path that this processor is known to support.
#[derive(Clone, Copy)]
pub(crate) struct Kernel(SimdPath);

impl Kernel {
    pub fn new(path: SimdPath) -> Kernel {
        Kernel(if path.is_supported() { path } else { SimdPath::Portable })
    }

    /// Runs `work` as code for this instruction set, so that it has the wider registers and BMI.
    ///
    /// That happens only to a closure marked `#[inline(always)]`.
    #[inline(always)]
    pub fn accelerate<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Kernel::new` checked that the processor has these instructions.
            SimdPath::Avx512 => unsafe { avx512::accelerate(work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            SimdPath::Avx2 => unsafe { avx2::accelerate(work) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            SimdPath::Neon => unsafe { neon::accelerate(work) },
            _ => portable::accelerate(work),
        }
    }

    #[inline(always)]
    pub(super) fn update(self, parent: &Accumulator, update: Update<'_>, child: &mut Accumulator) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Kernel::new` checked that the processor has these instructions.
            SimdPath::Avx512 => unsafe { avx512::update(parent, update, child) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            SimdPath::Avx2 => unsafe { avx2::update(parent, update, child) },
            _ => portable::update(parent, update, child),
        }
    }

    /// The outputs' sums, without their bias.
    #[inline(always)]
    pub(super) fn propagate(
        self,
        accumulator: &Accumulator,
        forced: &Accumulator,
        bucket: &Bucket,
        l2: &L2Layer,
    ) -> [i32; OUTPUTS] {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Kernel::new` checked that the processor has these instructions.
            SimdPath::Avx512 => unsafe { avx512::propagate(accumulator, forced, bucket, l2) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            SimdPath::Avx2 => unsafe { avx2::propagate(accumulator, forced, bucket, l2) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            SimdPath::Neon => unsafe { neon::propagate(accumulator, forced, bucket, l2) },
            _ => portable::propagate(accumulator, forced, bucket, l2),
        }
    }

    /// The rows of some patterns, before they are rounded.
    #[inline(always)]
    pub(super) fn project(
        self,
        embeddings: &[[f32; EMBEDDING]; TILE],
        matrix: &[[f32; WIDTH]; EMBEDDING],
    ) -> [[f32; WIDTH]; TILE] {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Kernel::new` checked that the processor has these instructions.
            SimdPath::Avx512 => unsafe { avx512::project(embeddings, matrix) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            SimdPath::Avx2 => unsafe { avx2::project(embeddings, matrix) },
            _ => portable::project(embeddings, matrix),
        }
    }

    /// The policy's sums.
    #[inline(always)]
    pub(super) fn policy(
        self,
        accumulator: &Accumulator,
        forced: &Accumulator,
        bucket: &Bucket,
    ) -> [i32; L1] {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Kernel::new` checked that the processor has these instructions.
            SimdPath::Avx512 => unsafe { avx512::policy(accumulator, forced, bucket) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            SimdPath::Avx2 => unsafe { avx2::policy(accumulator, forced, bucket) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            SimdPath::Neon => unsafe { neon::policy(accumulator, forced, bucket) },
            _ => portable::policy(accumulator, forced, bucket),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::game::scramble;

    #[test]
    fn every_path_works_out_the_same_rows() {
        let noise =
            |row: usize, column: usize| scramble((row << 8 | column) as u64) as i32 as f32 / 3e9;
        let embeddings = from_fn(|row| from_fn(|column| noise(500 + row, column)));
        let matrix = from_fn(|row| from_fn(|column| noise(row, column)));
        for path in SimdPath::supported() {
            let rows = Kernel::new(path).project(&embeddings, &matrix);
            assert_eq!(rows, portable::project(&embeddings, &matrix), "{path}");
        }
    }
}
