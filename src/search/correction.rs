//! Correction history: shifts the evaluation by its recent error in similar positions.

use bytemuck::Zeroable;

use super::tunables as t;
use crate::eval::features;
use crate::game::{Player, Position};

const SLOT_BITS: u32 = 12;
/// Corrections are kept in sixty-fourths.
const SCALE: i32 = 64;

#[derive(Zeroable)]
pub(super) struct CorrectionHistory {
    by_boards: [i16; 1 << SLOT_BITS],
    by_forced: [i16; 1 << SLOT_BITS],
}

impl CorrectionHistory {
    #[inline(always)]
    pub fn get(&self, position: &Position) -> i32 {
        let (boards, forced) = slots(position);
        (i32::from(self.by_boards[boards]) + i32::from(self.by_forced[forced])) / SCALE
    }

    /// Learns that a search to `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, depth: i32, error: i32) {
        let (boards, forced) = slots(position);
        let step = error.clamp(-200, 200) * depth.min(8);
        for (value, rate) in [
            (&mut self.by_boards[boards], t::correction_boards()),
            (&mut self.by_forced[forced], t::correction_forced()),
        ] {
            let old = i32::from(*value);
            *value = (old - old / 256 + step * rate / 64).clamp(-150 * SCALE, 150 * SCALE) as i16;
        }
    }
}

#[inline(always)]
fn slots(position: &Position) -> (usize, usize) {
    let slot = |bits: u32| {
        let with_side = bits << 1 | position.side_to_move() as u32;
        (with_side.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize
    };
    let [x, o] = Player::BOTH.map(|player| u32::from(position.won(player).bits()));
    let (board, pattern) = features::forced(position);
    (slot(x << 9 | o), slot((pattern.index() << 4 | board) as u32))
}
