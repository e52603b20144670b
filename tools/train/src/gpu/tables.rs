//! The rules, as tables for the kernels. `kernels/position.cu` has the same structs.

use bytemuck::{Pod, Zeroable};
use ninefold::unstable::training::{self, Inputs, Pattern};
use ninefold::{Rules, Symmetry};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Board {
    empty: u16,
    winning: [u16; 2],
    is_won: u8,
    is_winnable: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tables {
    lines: [[u64; 512]; 512],
    boards: [Board; Pattern::COUNT],
    after: [[u16; 9]; Pattern::COUNT],
    turned_patterns: [[u16; Pattern::COUNT]; 8],
    turned_places: [[u8; 9]; 8],
    counts_boards: u32,
}

impl Board {
    /// `docs/network.md` lists the features that this reads.
    fn new(pattern: Pattern) -> Board {
        let features = training::features(pattern);
        let [empty, own, others] = [0, 9, 35].map(|start| (features >> start) as u16 & 0o777);
        let is_winnable = empty != 0 && features >> 34 & 1 == 0;
        Board {
            empty,
            winning: [own, others],
            is_won: (features >> 61) as u8 & 1,
            is_winnable: is_winnable.into(),
        }
    }
}

impl Tables {
    pub fn new(rules: Rules) -> Box<Tables> {
        let mut tables: Box<Tables> = bytemuck::zeroed_box();
        tables.counts_boards = (rules == Rules::CodinGame).into();
        let number = |pattern: Pattern| pattern.index() as u16;
        for pattern in Pattern::all() {
            tables.boards[pattern.index()] = Board::new(pattern);
            tables.after[pattern.index()] = std::array::from_fn(|cell| {
                training::pattern_after(pattern, cell).map_or(0, number)
            });
            for (images, symmetry) in tables.turned_patterns.iter_mut().zip(Symmetry::all()) {
                images[pattern.index()] = number(training::turn_pattern(symmetry, pattern));
            }
        }
        for (images, symmetry) in tables.turned_places.iter_mut().zip(Symmetry::all()) {
            *images = std::array::from_fn(|place| training::turn_place(symmetry, place) as u8);
        }
        tables.fill_lines();
        tables
    }

    /// Each entry has every feature that some boards with its sets of won and winnable ones could have.
    fn fill_lines(&mut self) {
        let example = |is_wanted: fn(Board) -> bool| {
            Pattern::all()
                .find(|&pattern| is_wanted(Board::new(pattern)))
                .expect("there is such a board")
        };
        let won = example(|board| board.is_won == 1);
        let threatened = example(|board| board.winning[0] != 0);
        let unwinnable = example(|board| board.empty != 0 && board.is_winnable == 0);
        for (won_set, row) in self.lines.iter_mut().enumerate() {
            for (winnable_set, features) in
                row.iter_mut().enumerate().filter(|(set, _)| set & won_set == 0)
            {
                let patterns = std::array::from_fn(|board| match () {
                    () if won_set >> board & 1 == 1 => won,
                    () if winnable_set >> board & 1 == 1 => threatened,
                    () => unwinnable,
                });
                *features = Inputs { patterns, forced: 0, head: 0, phase: 0 }.lines()[0];
            }
        }
    }
}
