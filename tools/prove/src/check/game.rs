//! The checker's own rules. It takes only the marks and the turn from the library's positions.

use std::array::from_fn;
use std::collections::HashMap;
use std::sync::LazyLock;

use ninefold::{Player, Position, Square};

/// Places in a 3×3 grid, one bit each in reading order: cells of a board, or boards of the game.
type Set = u16;

const ALL: Set = 0o777;
const LINES: [Set; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
/// A board's number has a digit in base 3 for each cell: 0 if empty, 1 for X and 2 for O.
const DIGITS: [u16; 9] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];

const HAS_LINE: [bool; 512] = {
    let (mut table, mut index) = ([false; 512], 0);
    while index < 512 * 8 {
        let (set, line) = (index / 8, LINES[index % 8] as usize);
        table[set] |= set & line == line;
        index += 1;
    }
    table
};

pub fn has_line(set: Set) -> bool {
    HAS_LINE[usize::from(set & ALL)]
}

fn places(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}

#[derive(Clone, Copy)]
struct Board {
    /// The least number of a board that plays alike: it has the same free cells, and each set of
    /// them would give a line to the same players.
    alike: u16,
    /// The cells that can be played. A won board has none.
    free: Set,
    is_won: [bool; 2],
    /// Whether the player would have a line if they got every free cell.
    is_in_reach: [bool; 2],
}

static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut least = HashMap::new();
    let describe = |number: u16| {
        let cells_with = |digit: u16| -> Set {
            (0..9).map(|cell| Set::from(number / DIGITS[cell] % 3 == digit) << cell).sum()
        };
        let marks = [cells_with(1), cells_with(2)];
        let is_won = marks.map(has_line);
        let free = if is_won == [false; 2] { cells_with(0) } else { 0 };
        let lines_with = |added: Set| marks.map(|own| has_line(own | added));
        let lines: Vec<[bool; 2]> =
            (0..=free).filter(|added| added & !free == 0).map(lines_with).collect();
        let alike = *least.entry((free, lines)).or_insert(number);
        Board { alike, free, is_won, is_in_reach: lines_with(free) }
    };
    (0..3 * DIGITS[8]).map(describe).collect()
});

fn board(number: u16) -> Board {
    BOARDS[usize::from(number)]
}

/// A whole position, with each board replaced by the least that plays alike.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    boards: [u16; 9],
    playable: Set,
    /// 0 for X and 1 for O.
    pub mover: u8,
    open: Set,
    pub won: [Set; 2],
    /// The boards that each player has won or can still win.
    pub in_reach: [Set; 2],
}

impl State {
    pub fn new(position: &Position) -> State {
        let mut numbers = [0; 9];
        for square in Square::all() {
            let digit = position.mark_at(square).map_or(0, |player| 1 + index(player));
            numbers[square.board()] += DIGITS[square.cell()] * u16::from(digit);
        }
        let mut state = State { mover: index(position.side_to_move()), ..State::default() };
        (0..9).for_each(|place| state.set(place, numbers[place]));
        state.send_to(position.last_move().map_or(0, |last| 1 << last.cell()));
        state
    }

    /// Each move is 9 × board + cell, in rising order. It is only for a game that is not over.
    pub fn moves(&self) -> impl Iterator<Item = u8> {
        places(self.playable).flat_map(|place| {
            places(board(self.boards[place]).free).map(move |cell| (9 * place + cell) as u8)
        })
    }

    #[inline(always)]
    pub fn after(mut self, legal_move: u8) -> State {
        let (place, cell) = (usize::from(legal_move / 9), usize::from(legal_move % 9));
        self.set(place, self.boards[place] + DIGITS[cell] * u16::from(1 + self.mover));
        self.send_to(1 << cell);
        self.mover ^= 1;
        self
    }

    /// The least of the eight mirror images, written out whole.
    pub fn name(&self) -> String {
        let State { boards, playable, mover, .. } =
            (0..8).map(|symmetry| self.mirrored(symmetry)).fold(*self, State::min);
        let boards = boards.map(|number| format!("{number:04x}")).concat();
        format!("{boards}{playable:03x}{mover}")
    }

    fn mirrored(&self, symmetry: u8) -> State {
        let image: [usize; 9] = from_fn(|place| {
            let flip = |line: usize, bit: u8| if symmetry & bit == 0 { line } else { 2 - line };
            let (row, column) = (flip(place / 3, 1), flip(place % 3, 2));
            if symmetry & 4 == 0 { 3 * row + column } else { 3 * column + row }
        });
        let mut state = *self;
        for (place, number) in self.boards.into_iter().enumerate() {
            let moved = (0..9).map(|cell| number / DIGITS[cell] % 3 * DIGITS[image[cell]]);
            state.set(image[place], moved.sum());
        }
        state.playable = places(self.playable).map(|place| 1 << image[place]).sum();
        state
    }

    #[inline(always)]
    fn set(&mut self, place: usize, number: u16) {
        let Board { alike, free, is_won, is_in_reach } = board(number);
        let put =
            |set: &mut Set, is_in: bool| *set = *set & !(1 << place) | Set::from(is_in) << place;
        self.boards[place] = alike;
        put(&mut self.open, free != 0);
        for player in 0..2 {
            put(&mut self.won[player], is_won[player]);
            put(&mut self.in_reach[player], is_in_reach[player]);
        }
    }

    fn send_to(&mut self, named: Set) {
        self.playable = if named & self.open == 0 { self.open } else { named };
    }
}

pub fn index(player: Player) -> u8 {
    u8::from(player == Player::O)
}

#[cfg(test)]
mod tests {
    use ninefold::{Outcome, Rules, Symmetry};
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::certify::code;
    use crate::check::Goal;

    /// Whatever is called certain on the way must be the result of every game from there.
    #[test]
    fn random_games_go_as_they_do_under_the_engines_rules() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..300 {
            let (mut position, mut states) = (Position::start(), Vec::new());
            let mut state = State::new(&position);
            while let Some(square) = position.legal_moves().choose(&mut rng) {
                assert!(state.moves().eq(position.legal_moves().map(code)));
                position.play(square).unwrap();
                state = state.after(code(square));
                assert!(state == State::new(&position));
                states.push(state);
            }
            for rules in [Rules::Standard, Rules::CodinGame] {
                for attacker in Player::BOTH {
                    let wins = position.outcome(rules) == Some(Outcome::Win(attacker));
                    let goal = Goal { rules, attacker, wins };
                    assert_eq!(goal.is_certain(&state), Some(true), "{position}");
                    assert!(states.iter().all(|state| goal.is_certain(state) != Some(false)));
                }
            }
        }
    }

    #[test]
    fn mirror_images_share_a_name_and_other_positions_do_not() {
        let mut names = Vec::new();
        for square in Square::all() {
            let mut position = Position::start();
            position.play(square).unwrap();
            let name = State::new(&position).name();
            assert!(
                Symmetry::all().all(|turn| State::new(&turn.position(&position)).name() == name)
            );
            names.push(name);
        }
        names.sort();
        names.dedup();
        assert_eq!(names.len(), 15);
    }
}
