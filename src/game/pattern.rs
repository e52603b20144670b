//! Classes of small boards that play alike.
//!
//! Two open boards play alike if they have the same empty cells and the same ways to win for each
//! player. All boards won by one player play alike, and so do all drawn ones. Keys and the network
//! see only these classes, which merges many positions.

use super::{Grid, Player};

/// A class of small boards that play alike.
///
/// Numbers come in pairs that differ in the lowest bit, each the other with the colours swapped.
/// A class that is its own mirror has both numbers, and boards are given the even one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(u16);

/// What a pattern means for the big board: one bit each, O's bit after X's.
pub(super) mod trait_bit {
    pub const WON: u32 = 0;
    /// The player can win the board with one mark.
    pub const THREATENED: u32 = 2;
    /// The player can still win the board.
    pub const WINNABLE: u32 = 4;
    pub const OPEN: u32 = 6;
}

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Class {
    pub pattern: Pattern,
    /// A set of [`trait_bit`]s.
    pub traits: u8,
}

impl Class {
    /// The class of a board with X's and O's `marks`.
    pub const fn of(marks: [Grid; 2]) -> Class {
        TABLES.classes[ternary(marks)]
    }
}

impl Pattern {
    /// How many numbers there are.
    pub const COUNT: usize = 8_770;

    /// The board with no marks.
    pub const EMPTY: Pattern = Pattern(0);

    /// The pattern's number, below [`Pattern::COUNT`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every pattern, in the order of their numbers.
    pub fn all() -> impl ExactSizeIterator<Item = Pattern> {
        (0..Pattern::COUNT as u16).map(Pattern)
    }

    /// The pattern recoloured so that `player` is X.
    pub const fn seen_by(self, player: Player) -> Pattern {
        Pattern(self.0 ^ player as u16)
    }

    /// X's and O's marks in one board of this class.
    pub(crate) fn example(self) -> [Grid; 2] {
        TABLES.examples[self.index()]
    }
}

const BOARDS: usize = 3usize.pow(9);

struct Tables {
    classes: [Class; BOARDS],
    examples: [[Grid; 2]; Pattern::COUNT],
}

static TABLES: Tables = classify_all_boards();

/// Each set's bits read as digits in base 3.
static TERNARY: [u16; 512] = {
    let mut table = [0; 512];
    let mut bits = 1;
    while bits < 512 {
        table[bits] = table[bits / 2] * 3 + bits as u16 % 2;
        bits += 1;
    }
    table
};

const fn ternary([x, o]: [Grid; 2]) -> usize {
    TERNARY[x.index()] as usize + 2 * TERNARY[o.index()] as usize
}

/// The cells that win at once, and above them the other lines that are still worth filling.
const fn ways_to_win(own: Grid, other: Grid) -> u64 {
    let at_once = own.completing().bits() & !other.bits();
    let lines = !Grid::from_bits(other.bits() | at_once).lines_touched();
    (lines as u64) << 9 | at_once as u64
}

/// A number that two boards share exactly if they play alike, and their traits.
const fn describe(x: Grid, o: Grid) -> (u64, u8) {
    let empty = Grid::from_bits(!(x.bits() | o.bits())).bits() as u64;
    if x.has_line() || o.has_line() || empty == 0 {
        let won = (x.has_line() as u8 | (o.has_line() as u8) << 1) << trait_bit::WON;
        return (won as u64, won);
    }
    let (for_x, for_o) = (ways_to_win(x, o), ways_to_win(o, x));
    let threatened = (for_x & 511 != 0) as u8 | ((for_o & 511 != 0) as u8) << 1;
    let winnable = (for_x != 0) as u8 | ((for_o != 0) as u8) << 1;
    let traits = 1 << trait_bit::OPEN
        | threatened << trait_bit::THREATENED
        | winnable << trait_bit::WINNABLE;
    (empty << 34 | for_x << 17 | for_o, traits)
}

/// A map from a board's description to its number, since `HashMap` cannot run at compile time.
struct Numbers([Option<(u64, u16)>; 1 << 15]);

impl Numbers {
    const fn get_or_insert(&mut self, description: u64, number: u16) -> u16 {
        let mut slot = (description.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 49) as usize;
        loop {
            match self.0[slot] {
                Some((known, number)) if known == description => return number,
                Some(_) => slot = (slot + 1) % self.0.len(),
                None => self.0[slot] = Some((description, number)),
            }
        }
    }
}

const fn classify_all_boards() -> Tables {
    let mut tables = Tables {
        classes: [Class { pattern: Pattern(0), traits: 0 }; BOARDS],
        examples: [[Grid::EMPTY; 2]; Pattern::COUNT],
    };
    let mut numbers = Numbers([None; 1 << 15]);
    let mut next = 0;
    let mut x_bits = 0;
    while x_bits < 512 {
        let x = Grid::from_bits(x_bits);
        let mut o = Grid::EMPTY;
        loop {
            if !(x.has_line() && o.has_line()) {
                let (description, traits) = describe(x, o);
                let number = numbers.get_or_insert(description, next);
                if number == next {
                    numbers.get_or_insert(describe(o, x).0, next + 1);
                    tables.examples[next as usize] = [x, o];
                    tables.examples[next as usize + 1] = [o, x];
                    next += 2;
                }
                tables.classes[ternary([x, o])] = Class { pattern: Pattern(number), traits };
            }
            // The next set that shares no cell with X's.
            o = Grid::from_bits(((o.bits() | x_bits) + 1) & !x_bits);
            if o.is_empty() {
                break;
            }
        }
        x_bits += 1;
    }
    assert!(next as usize == Pattern::COUNT);
    tables
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn all_boards() -> impl Iterator<Item = [Grid; 2]> {
        (0..512)
            .flat_map(|x| (0..512).map(move |o| [Grid::from_bits(x), Grid::from_bits(o)]))
            .filter(|&[x, o]| (x & o).is_empty() && !(x.has_line() && o.has_line()))
    }

    /// For each way to add marks of one colour, whether it makes a line.
    fn behaviour([x, o]: [Grid; 2]) -> (Grid, Vec<[bool; 2]>) {
        let empty = if x.has_line() || o.has_line() { Grid::EMPTY } else { !(x | o) };
        let additions = (0..512).map(Grid::from_bits).filter(|&added| added & empty == added);
        (empty, additions.map(|added| [(x | added).has_line(), (o | added).has_line()]).collect())
    }

    #[test]
    fn boards_share_a_pattern_exactly_if_they_play_alike() {
        let mut patterns = HashMap::new();
        for marks in all_boards() {
            let pattern = Class::of(marks).pattern;
            assert_eq!(behaviour(pattern.example()), behaviour(marks));
            assert_eq!(*patterns.entry(behaviour(marks)).or_insert(pattern), pattern);
        }
        assert_eq!(patterns.len(), 8_626 + 3);
    }

    #[test]
    fn the_other_player_sees_the_colours_swapped() {
        for [x, o] in all_boards() {
            let swapped = Class::of([x, o]).pattern.seen_by(Player::O);
            assert_eq!(behaviour(swapped.example()), behaviour([o, x]));
        }
    }
}
