//! The `utttai` notation: 81 cells board by board, 9 board results, side, forced board, result.

use super::{Fields, ParseError};
use crate::game::{BoardState, Outcome, Player, Position, Rules, Setup, Square, Target};

const LENGTH: usize = 93;
const BOARDS: std::ops::Range<usize> = 81..90;
const SIDE: usize = 90;
const FORCED: usize = 91;
const RESULT: usize = 92;
const DRAWN: usize = 3;
const FREE: usize = 9;

/// A long run of digits is surely meant as one, even if its length is wrong.
pub(super) fn has_shape(text: &str) -> bool {
    text.len() > 9 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The result is that of the `standard` rules, which the notation was made for.
pub(crate) fn write(position: &Position) -> String {
    let digit = |player: Player| player.index() + 1;
    let cells = Square::all().map(|square| position.mark_at(square).map_or(0, digit));
    let boards = position.boards().map(|state| match state {
        BoardState::Open => 0,
        BoardState::Won(player) => digit(player),
        BoardState::Drawn => DRAWN,
    });
    let result = match position.outcome(Rules::Standard) {
        None => 0,
        Some(Outcome::Win(player)) => digit(player),
        Some(Outcome::Draw) => DRAWN,
    };
    let last = [digit(position.side_to_move()), position.named_board().unwrap_or(FREE), result];
    cells.chain(boards).chain(last).map(|digit| char::from(b'0' + digit as u8)).collect()
}

pub(super) fn parse(text: &str) -> Result<Position, ParseError> {
    if text.len() != LENGTH {
        return Err(ParseError::new(format!(
            "an utttai string has {LENGTH} digits, not {}",
            text.len()
        )));
    }
    let digit = |index: usize| usize::from(text.as_bytes()[index] - b'0');
    let player = |index: usize, wanted: &str| {
        let player = Player::BOTH.get(digit(index).wrapping_sub(1)).copied();
        player.ok_or_else(|| ParseError::expected(wanted, &text[index..=index]))
    };
    let mut setup = Setup::default();
    for (index, square) in Square::all().enumerate().filter(|&(index, _)| digit(index) != 0) {
        setup.mark(square, player(index, "an utttai cell (0, 1 or 2)")?);
    }
    let target =
        if digit(FORCED) == FREE { Target::Anywhere } else { Target::Board(digit(FORCED)) };
    let position = setup.finish(player(SIDE, "an utttai side to move (1 or 2)")?, target)?;
    let implied = write(&position);
    for (name, field) in [("board results are", BOARDS), ("result is", RESULT..LENGTH)] {
        let (given, implied) = (&text[field.clone()], &implied[field]);
        if given != implied {
            return Err(ParseError::new(format!(
                "the {name} given as '{given}', but the cells make '{implied}'"
            )));
        }
    }
    Ok(position)
}

/// A line of uttt.ai's data sets: `evaluatedState{DIGITS VISITS VALUE} evaluatedActions{...}`.
/// It gives the position and the rest as fields, or `None` if `line` is not meant as one.
pub(super) fn parse_evaluated(line: &str) -> Option<Result<(Position, Fields), ParseError>> {
    let rest = line.strip_prefix("evaluatedState{")?;
    let read = || {
        let (state, rest) = rest.split_once('}')?;
        let actions = rest.trim().strip_prefix("evaluatedActions{")?.strip_suffix('}')?;
        let [digits, visits, value] = state.split_whitespace().collect::<Vec<&str>>()[..] else {
            return None;
        };
        let fields = [("visits", visits), ("value", value), ("actions", actions)];
        let fields = fields.into_iter().map(|(name, text)| (name.to_owned(), text.into()));
        has_shape(digits).then(|| Ok((parse(digits)?, fields.collect())))
    };
    let wanted = "evaluatedState{DIGITS VISITS VALUE} evaluatedActions{...}";
    Some(read().unwrap_or_else(|| Err(ParseError::expected(wanted, line))))
}
