//! What the network is told of the big board's lines.
//!
//! Whether a board matters depends on all the others, which a sum over boards cannot tell.

use crate::game::{BigBoard, Grid, Player};

/// How many yes-or-no features describe one player's lines.
pub const LINE_FEATURES: usize = 64;

/// For each set of live lines, the features that follow from it alone, and the boards on none of them.
static LIVE_LINES: [(u32, Grid); 256] = {
    let mut table = [(0, Grid::EMPTY); 256];
    let mut live = 0u32;
    while live < 256 {
        let (mut on_some, mut line) = (0, 0);
        while line < 8 {
            on_some |= Grid::LINES[line].when(live >> line & 1 == 1).bits();
            line += 1;
        }
        let on_all = Grid::from_bits(on_some).vital().when(live != 0).bits();
        let fewer_than_three = 0b111 >> if live.count_ones() < 3 { live.count_ones() } else { 3 };
        let features = (live ^ 255) | (on_all as u32) << 8 | fewer_than_three << 17;
        table[live as usize] = (features, Grid::from_bits(!on_some));
        live += 1;
    }
    table
};

/// The features of `player`'s lines, one a bit. `docs/network.md` lists them. The start has none.
#[inline(always)]
pub(super) fn line_features(boards: BigBoard, player: Player) -> u64 {
    let (won, winnable) = (boards.won(player), boards.winnable(player));
    let live = !(!(won | winnable)).lines_touched();
    let (of_lines, idle) = LIVE_LINES[usize::from(live)];
    u64::from(of_lines)
        | u64::from(live & won.lines_touched()) << 20
        | u64::from(boards.line_threats(player).bits()) << 28
        | u64::from(boards.deciding_boards(player).bits()) << 37
        | u64::from((idle & boards.open()).bits()) << 46
        | u64::from((idle & boards.threatened(player)).bits()) << 55
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::eval::features::active_features;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::seeded(48))]

        /// A network's file depends on the order of the bits.
        #[test]
        fn each_bit_means_what_the_docs_say(game in testing::game()) {
            for (position, player) in game.iter().flat_map(|it| Player::BOTH.map(|side| (it, side))) {
                let (won, winnable) = (position.won(player), position.winnable(player));
                let is_live = |line: &Grid| *line & (won | winnable) == *line;
                let live = Vec::from_iter(Grid::LINES.into_iter().filter(is_live));
                let through = |board: usize| live.iter().filter(move |line| line.contains(board));
                let completes = |board: usize| through(board).any(|&line| line & !won == Grid::only(board));
                let is_idle = |board: usize| through(board).count() == 0;
                let threatened = position.threatened(player);

                let mut bits = Vec::from_iter(Grid::LINES.map(|line| !is_live(&line)));
                bits.extend((0..9).map(|board| !live.is_empty() && through(board).count() == live.len()));
                bits.extend([3, 2, 1].map(|count| live.len() < count));
                bits.extend(Grid::LINES.map(|line| is_live(&line) && !(line & won).is_empty()));
                bits.extend((0..9).map(completes));
                bits.extend((0..9).map(|board| completes(board) && threatened.contains(board)));
                bits.extend((0..9).map(|board| is_idle(board) && position.open().contains(board)));
                bits.extend((0..9).map(|board| is_idle(board) && threatened.contains(board)));
                let expected = Vec::from_iter((0..LINE_FEATURES).filter(|&bit| bits[bit]));
                let found = active_features(line_features(position.big_board(), player));
                prop_assert_eq!(Vec::from_iter(found), expected);
            }
        }
    }
}
