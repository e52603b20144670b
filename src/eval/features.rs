//! What the network is shown. The engine and the trainer both read positions through here.

use crate::game::{Grid, Pattern, Position};

/// How many yes-or-no features describe a pattern.
pub const FEATURES: usize = 64;
/// The number that stands for a free move where a forced board would.
pub const FREE_MOVE: usize = 9;

/// A position as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Each board's pattern, with the side to move as X.
    pub patterns: [Pattern; 9],
    /// The only playable board, or [`FREE_MOVE`].
    pub forced: u8,
    /// Which head judges it: for play, the number of the rule set.
    pub head: u8,
}

impl Inputs {
    /// The inputs for a game that is not over.
    pub fn new(position: &Position, head: u8) -> Inputs {
        let side = position.side_to_move();
        Inputs {
            patterns: std::array::from_fn(|board| position.pattern(board).seen_by(side)),
            forced: forced(position).0 as u8,
            head,
        }
    }

    /// The forced board's pattern. A free move shows the empty one.
    #[cfg(feature = "unstable")]
    pub fn forced_pattern(&self) -> Pattern {
        self.patterns.get(usize::from(self.forced)).copied().unwrap_or(Pattern::EMPTY)
    }
}

/// The only playable board and its pattern for the side to move, or their stand-ins.
///
/// It goes by `playable`, as the key does, so that equal keys mean equal inputs.
#[inline(always)]
pub(crate) fn forced(position: &Position) -> (usize, Pattern) {
    let playable = position.playable().bits();
    let board = playable.trailing_zeros() as usize;
    if playable & playable.wrapping_sub(1) == 0 && board < 9 {
        (board, position.pattern(board).seen_by(position.side_to_move()))
    } else {
        (FREE_MOVE, Pattern::EMPTY)
    }
}

/// The features of a pattern, one a bit. They are the same for every board in its class.
pub fn features(pattern: Pattern) -> u64 {
    let [own, other] = pattern.example();
    let empty = !(own | other);
    match (own.has_line(), other.has_line()) {
        (true, _) => 1 << 61,
        (_, true) => 1 << 62,
        _ if empty.is_empty() => 1 << 63,
        _ => u64::from(empty.bits()) | chances(own, other) << 9 | chances(other, own) << 35,
    }
}

/// 9 bits for cells that win at once, 8 each for lines that lack two or three marks, 1 for none.
fn chances(own: Grid, other: Grid) -> u64 {
    let at_once = own.completing() & !other;
    let live = !(other | at_once).lines_touched();
    let bits = u64::from(at_once.bits())
        | u64::from(live & own.lines_touched()) << 9
        | u64::from(live & !own.lines_touched()) << 17;
    if bits == 0 { 1 << 25 } else { bits }
}

/// Turns inputs by the symmetries of the game, to make eight samples out of one.
#[cfg(feature = "unstable")]
pub struct Augmenter(Vec<(crate::game::Symmetry, Vec<Pattern>)>);

#[cfg(feature = "unstable")]
impl Default for Augmenter {
    fn default() -> Augmenter {
        let with_images = |symmetry: crate::game::Symmetry| {
            (symmetry, Pattern::all().map(|pattern| symmetry.pattern(pattern)).collect())
        };
        Augmenter(crate::game::Symmetry::all().map(with_images).collect())
    }
}

#[cfg(feature = "unstable")]
impl Augmenter {
    /// `inputs` under the symmetry numbered `symmetry`, from 0 to 7.
    pub fn turn(&self, inputs: &Inputs, symmetry: usize) -> Inputs {
        let (symmetry, images) = &self.0[symmetry];
        let mut turned = *inputs;
        for (board, pattern) in inputs.patterns.iter().enumerate() {
            turned.patterns[symmetry.place(board)] = images[pattern.index()];
        }
        if usize::from(inputs.forced) != FREE_MOVE {
            turned.forced = symmetry.place(usize::from(inputs.forced)) as u8;
        }
        turned
    }
}
