//! Correction history: shifts the evaluation by its recent error in similar positions.

use bytemuck::Zeroable;

use super::tunables as t;
use crate::eval::features;
use crate::game::{Pattern, Player, Position, Square};

const SLOT_BITS: u32 = 12;
/// Corrections are kept in sixty-fourths.
const SCALE: i32 = 64;

/// One table for each of the `slots` of a position.
#[derive(Zeroable)]
pub(super) struct CorrectionHistory([[i16; 1 << SLOT_BITS]; 3]);

impl CorrectionHistory {
    #[inline(always)]
    pub fn get(&self, position: &Position) -> i32 {
        let [boards, forced, played] = slots(position);
        let [by_boards, by_forced, by_played] = &self.0;
        (i32::from(by_boards[boards]) + i32::from(by_forced[forced]) + i32::from(by_played[played]))
            / SCALE
    }

    /// Learns that a search to `depth` plies came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, depth: i32, error: i32) {
        let step = error.clamp(-200, 200) * depth.min(8);
        let rates = [t::correction_boards(), t::correction_forced(), t::correction_played()];
        for ((table, slot), rate) in self.0.iter_mut().zip(slots(position)).zip(rates) {
            let old = i32::from(table[slot]);
            table[slot] =
                (old - old / 256 + step * rate / 64).clamp(-150 * SCALE, 150 * SCALE) as i16;
        }
    }
}

/// Hashes of the won boards, of the forced board's pattern, and of that of the board last played in.
#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    let slot = |bits: u32| {
        let with_side = bits << 1 | position.side_to_move() as u32;
        (with_side.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize
    };
    let of_board = |(board, pattern): (usize, Pattern)| slot((pattern.index() << 4 | board) as u32);
    let [x, o] = Player::BOTH.map(|player| u32::from(position.won(player).bits()));
    let played = position.last_move().map_or(0, Square::board);
    [
        slot(x << 9 | o),
        of_board(features::forced(position)),
        of_board((played, position.pattern(played))),
    ]
}
