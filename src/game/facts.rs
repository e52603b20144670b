//! Plain facts about a move, which need no search and no judgement.

use super::{BoardState, Position, Square};

const CENTRE: usize = 4;

/// Something that a move does, which follows from the rules alone.
///
/// ```
/// use ninefold::Fact;
///
/// assert_eq!(Fact::WinsBoard.name(), "wins-board");
/// assert_eq!(format!("e5 {}", Fact::WinsBoard.phrase()), "e5 wins a board");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fact {
    /// It makes a line in its board.
    WinsBoard,
    /// It fills its board without a line.
    DrawsBoard,
    /// It wins the centre board.
    TakesCentre,
    /// It gives the mover two boards of a line whose third they can still win.
    MakesThreat,
    /// It leaves the opponent unable to win the third board of such a line.
    BlocksThreat,
    /// It sends the opponent to a board that they can win at once.
    SendsToWinnable,
    /// It sends the opponent to a board that the mover, and only the mover, could win at once.
    ForcesBlock,
    /// It lets the opponent play in any open board.
    GivesFreeMove,
}

impl Fact {
    pub(crate) const ALL: [Fact; 8] = [
        Fact::WinsBoard,
        Fact::DrawsBoard,
        Fact::TakesCentre,
        Fact::MakesThreat,
        Fact::BlocksThreat,
        Fact::SendsToWinnable,
        Fact::ForcesBlock,
        Fact::GivesFreeMove,
    ];

    /// Its word in the protocol and in JSON.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What the move does, to follow its name in a sentence.
    pub fn phrase(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Fact::WinsBoard => ("wins-board", "wins a board"),
            Fact::DrawsBoard => ("draws-board", "draws a board"),
            Fact::TakesCentre => ("takes-centre", "takes the centre"),
            Fact::MakesThreat => ("makes-threat", "threatens a line of boards"),
            Fact::BlocksThreat => ("blocks-threat", "blocks a line of boards"),
            Fact::SendsToWinnable => {
                ("sends-to-winnable", "sends the opponent to a board that they can win")
            }
            Fact::ForcesBlock => ("forces-block", "forces a block"),
            Fact::GivesFreeMove => ("gives-free-move", "gives a free move"),
        }
    }
}

/// What the legal move `square` does in `position`.
pub fn facts(position: &Position, square: Square) -> Vec<Fact> {
    let (mover, next) = (position.side_to_move(), position.after(square));
    let state = next.boards()[square.board()];
    let goes_on = !next.is_over();
    let sent_to = next.forced_board();
    let can_win_there =
        |player| sent_to.is_some_and(|board| next.threatened(player).contains(board));
    let all = [
        (Fact::WinsBoard, state == BoardState::Won(mover)),
        (Fact::DrawsBoard, state == BoardState::Drawn),
        (Fact::TakesCentre, state == BoardState::Won(mover) && square.board() == CENTRE),
        (
            Fact::MakesThreat,
            goes_on && !(next.line_threats(mover) & !position.line_threats(mover)).is_empty(),
        ),
        (
            Fact::BlocksThreat,
            !(position.line_threats(!mover) & !next.line_threats(!mover)).is_empty(),
        ),
        (Fact::SendsToWinnable, can_win_there(!mover)),
        (Fact::ForcesBlock, can_win_there(mover) && !can_win_there(!mover)),
        (Fact::GivesFreeMove, goes_on && sent_to.is_none()),
    ];
    all.into_iter().filter_map(|(fact, holds)| holds.then_some(fact)).collect()
}
