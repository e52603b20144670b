//! The big board: what each small board means for the game.

use super::pattern::{Class, trait_bit};
use super::{Grid, Player};

/// For each trait of a small board, nine bits that say which boards have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BigBoard(u64);

/// Board 0's bit of each of the seven traits.
const TRAIT_COLUMN: u64 = 0o1_001_001_001_001_001_001;

impl BigBoard {
    /// No board has any trait yet.
    pub const BLANK: BigBoard = BigBoard(0);

    /// The same, but with `board` of this `class`.
    #[inline(always)]
    pub(super) fn with(self, board: usize, class: Class) -> BigBoard {
        // In copy `i` of the byte, bit `i` lands on bit `9 * i`.
        let column = (u64::from(class.traits) * 0x01_0101_0101_0101) & TRAIT_COLUMN;
        BigBoard(self.0 & !(TRAIT_COLUMN << board) | column << board)
    }

    #[cfg(feature = "unstable")]
    pub fn of(patterns: [super::Pattern; 9]) -> BigBoard {
        let classes = patterns.into_iter().map(|pattern| Class::of(pattern.example()));
        classes.enumerate().fold(BigBoard::BLANK, |all, (board, class)| all.with(board, class))
    }

    pub fn open(self) -> Grid {
        self.boards_with(trait_bit::OPEN)
    }

    pub fn won(self, player: Player) -> Grid {
        self.boards_with(trait_bit::WON + player as u32)
    }

    /// The open boards that `player` could win with one mark.
    pub fn threatened(self, player: Player) -> Grid {
        self.boards_with(trait_bit::THREATENED + player as u32)
    }

    /// The open boards in which `player` can still make a line.
    pub fn winnable(self, player: Player) -> Grid {
        self.boards_with(trait_bit::WINNABLE + player as u32)
    }

    /// The boards that `player` can still win, and that would give them a line of boards.
    pub fn line_threats(self, player: Player) -> Grid {
        self.won(player).completing() & self.winnable(player)
    }

    /// The boards in which one mark would give `player` the game.
    pub fn deciding_boards(self, player: Player) -> Grid {
        self.won(player).completing() & self.threatened(player)
    }

    fn boards_with(self, trait_bit: u32) -> Grid {
        Grid::from_bits((self.0 >> (9 * trait_bit)) as u16)
    }
}
