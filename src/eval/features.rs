//! What the network is shown. The engine and the trainer both read positions through here.

use crate::game::{Grid, Pattern, Position};

/// How many yes-or-no features describe a pattern.
pub const FEATURES: usize = 64;
/// The number that stands for a free move where a forced board would.
pub const FREE_MOVE: usize = 9;
/// A position's phase is its count of closed boards, up to the last of these.
pub const PHASES: usize = 4;

/// A position as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Each board's pattern, with the side to move as X.
    pub patterns: [Pattern; 9],
    /// The only playable board, or [`FREE_MOVE`].
    pub forced: u8,
    /// Which head judges it: for play, the number of the rule set.
    pub head: u8,
    /// Which of that head's layer stacks.
    pub phase: u8,
}

impl Inputs {
    /// The inputs for a game that is not over.
    pub fn new(position: &Position, head: u8) -> Inputs {
        let side = position.side_to_move();
        Inputs {
            patterns: std::array::from_fn(|board| position.pattern(board).seen_by(side)),
            forced: forced(position).0 as u8,
            head,
            phase: phase(position) as u8,
        }
    }

    /// The forced board's pattern. A free move shows the empty one.
    #[cfg(feature = "unstable")]
    pub fn forced_pattern(&self) -> Pattern {
        self.patterns.get(usize::from(self.forced)).copied().unwrap_or(Pattern::EMPTY)
    }

    /// The features of the lines of the side to move, and then of the opponent's.
    #[cfg(feature = "unstable")]
    pub fn lines(&self) -> [u64; 2] {
        let boards = crate::game::BigBoard::of(self.patterns);
        crate::Player::BOTH.map(|player| super::lines::line_features(boards, player))
    }
}

#[inline(always)]
pub(super) fn phase(position: &Position) -> usize {
    (!position.open()).len().min(PHASES - 1)
}

/// The only playable board and its pattern for the side to move, or their stand-ins.
///
/// It goes by `playable`, as the key does, so that equal keys mean equal inputs.
#[inline(always)]
pub(crate) fn forced(position: &Position) -> (usize, Pattern) {
    let playable = position.playable().bits();
    let board = playable.trailing_zeros() as usize;
    if playable & playable.wrapping_sub(1) == 0 && board < 9 {
        forced_to(position, board)
    } else {
        (FREE_MOVE, Pattern::EMPTY)
    }
}

/// What `forced` would be if `board` were the only playable one.
#[inline(always)]
pub(super) fn forced_to(position: &Position, board: usize) -> (usize, Pattern) {
    (board, position.pattern(board).seen_by(position.side_to_move()))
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

/// The numbers of the features that hold, from their bits.
#[inline(always)]
pub fn active_features(mut features: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (features != 0).then(|| features.trailing_zeros() as usize);
        features &= features.wrapping_sub(1);
        lowest
    })
}
