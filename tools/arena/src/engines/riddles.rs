//! Bots for Riddles.io and TheAIGames.

use ninefold::{BoardState, Player, Square};

use super::dialect::Dialect;
use super::entrant::Entrant;
use super::turn::Turn;

/// The symbols for nobody, and for X and O.
fn symbols(dialect: Dialect) -> (&'static str, [&'static str; 2]) {
    if dialect == Dialect::Riddles { (".", ["0", "1"]) } else { ("0", ["1", "2"]) }
}

/// A fixed move time is a bank that fills up again after every move.
pub fn settings(entrant: &Entrant, side: Player) -> String {
    let move_time = entrant.limits.move_time.unwrap_or_default();
    let (bank, per_move) = entrant
        .limits
        .clock
        .map_or((move_time, move_time), |clock| (clock.start(), clock.increment));
    let (_, ids) = symbols(entrant.dialect);
    let own = ids[side.index()];
    let lines = [
        format!("timebank {}", bank.as_millis()),
        format!("time_per_move {}", per_move.as_millis()),
        format!("player_names player{},player{}", ids[0], ids[1]),
        format!("your_bot player{own}"),
        format!("your_botid {own}"),
    ];
    lines.map(|line| format!("settings {line}")).join("\n")
}

pub fn prompt(dialect: Dialect, turn: &Turn<'_>) -> String {
    let (position, (nobody, ids)) = (turn.position, symbols(dialect));
    let squares = (0..81).filter_map(|index| Square::from_row_column(index / 9, index % 9));
    let field: Vec<&str> = squares
        .map(|square| position.mark_at(square).map_or(nobody, |player| ids[player.index()]))
        .collect();
    let mut boards = position.boards().map(|state| match state {
        BoardState::Won(player) => ids[player.index()],
        BoardState::Open | BoardState::Drawn => nobody,
    });
    position.legal_moves().for_each(|square| boards[square.board()] = "-1");

    let mut prompt = format!("update game round {}\n", position.ply() / 2 + 1);
    if dialect == Dialect::TheAiGames {
        prompt += &format!("update game move {}\n", position.ply() + 1);
    }
    prompt += &format!(
        "update game field {}\nupdate game macroboard {}\n",
        field.join(","),
        boards.join(",")
    );
    prompt + &format!("action move {}", turn.allowed.as_millis())
}

pub fn parse_answer(line: &str) -> Option<Square> {
    match line.split_whitespace().collect::<Vec<&str>>()[..] {
        ["place_move", column, row] => Square::from_row_column(number(row)?, number(column)?),
        _ => None,
    }
}

/// TheAIGames' referee reads a real number and drops its fraction, so bots send `6.0`.
fn number(word: &str) -> Option<usize> {
    word.parse().ok().filter(|number: &f64| *number > -1.0).map(|number| number as usize)
}
