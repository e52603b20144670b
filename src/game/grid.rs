//! The bitboard of a 3×3 grid. It serves for the cells of a board and the boards of the game.

use std::ops::{BitAnd, BitOr, Not};

/// A set of places in a 3×3 grid, numbered 0 to 8 in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Grid(u16);

const MASK: u16 = 0o777;

/// What is known about each of the 512 sets.
#[derive(Clone, Copy)]
struct Facts {
    completing: u16,
    vital: u16,
    lines_touched: u8,
    len: u8,
}

const HAS_LINE: u16 = 1 << 15;

static FACTS: [Facts; 512] = {
    let mut table = [Facts { completing: 0, vital: MASK, lines_touched: 0, len: 0 }; 512];
    let mut bits = 0;
    while bits < 512 {
        let facts = &mut table[bits as usize];
        facts.len = u16::count_ones(bits) as u8;
        let mut line = 0;
        while line < 8 {
            let missing = Grid::LINES[line].0 & !bits;
            match missing.count_ones() {
                0 => {
                    facts.completing |= HAS_LINE;
                    facts.vital &= Grid::LINES[line].0;
                }
                1 => facts.completing |= missing,
                _ => {}
            }
            facts.lines_touched |= ((missing != Grid::LINES[line].0) as u8) << line;
            line += 1;
        }
        bits += 1;
    }
    table
};

impl Grid {
    pub const EMPTY: Grid = Grid(0);
    pub const LINES: [Grid; 8] = [
        Grid(0o007),
        Grid(0o070),
        Grid(0o700),
        Grid(0o111),
        Grid(0o222),
        Grid(0o444),
        Grid(0o421),
        Grid(0o124),
    ];

    /// The set held in the low nine bits.
    pub const fn from_bits(bits: u16) -> Grid {
        Grid(bits & MASK)
    }

    pub const fn only(place: usize) -> Grid {
        Grid(1 << place)
    }

    /// This set, or the empty one. It takes no branch.
    pub const fn when(self, condition: bool) -> Grid {
        Grid(self.0 & (condition as u16).wrapping_neg())
    }

    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The bits, in a form that the compiler knows to be below 512.
    pub const fn index(self) -> usize {
        (self.0 & MASK) as usize
    }

    pub const fn contains(self, place: usize) -> bool {
        self.0 >> place & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Read from the table, since a portable build has no instruction that counts bits.
    pub const fn len(self) -> usize {
        FACTS[self.index()].len as usize
    }

    pub const fn has_line(self) -> bool {
        FACTS[self.index()].completing & HAS_LINE != 0
    }

    /// The places that would each complete a line.
    pub const fn completing(self) -> Grid {
        Grid::from_bits(FACTS[self.index()].completing)
    }

    /// The places that every line within this set passes through. With no line, that is all.
    pub const fn vital(self) -> Grid {
        Grid::from_bits(FACTS[self.index()].vital)
    }

    /// One bit for each of `LINES` that shares a place with this set.
    pub const fn lines_touched(self) -> u8 {
        FACTS[self.index()].lines_touched
    }
}

impl BitAnd for Grid {
    type Output = Grid;

    fn bitand(self, other: Grid) -> Grid {
        Grid(self.0 & other.0)
    }
}

impl BitOr for Grid {
    type Output = Grid;

    fn bitor(self, other: Grid) -> Grid {
        Grid(self.0 | other.0)
    }
}

impl Not for Grid {
    type Output = Grid;

    fn not(self) -> Grid {
        Grid(self.0 ^ MASK)
    }
}

impl FromIterator<usize> for Grid {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Grid {
        places.into_iter().fold(Grid::EMPTY, |grid, place| grid | Grid::only(place))
    }
}

impl IntoIterator for Grid {
    type Item = usize;
    type IntoIter = Places;

    fn into_iter(self) -> Places {
        Places(self.0)
    }
}

/// The places of a [`Grid`], in reading order.
pub(crate) struct Places(u16);

impl Iterator for Places {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let place = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(place)
    }
}
