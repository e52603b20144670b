//! The board as `play` shows it. Colour only adds to what the characters already say.

use anstyle::{AnsiColor, Color, Style};

use crate::game::{BoardState, Player, Position, Square};

const DIM: Style = Style::new().dimmed();
const PLAYABLE: Style =
    AnsiColor::Black.on_default().bg_color(Some(Color::Ansi(AnsiColor::Yellow)));
const FILES: &str = "     a  b  c   d  e  f   g  h  i";

pub(super) fn style_of(player: Player) -> Style {
    if player == Player::X { AnsiColor::Red } else { AnsiColor::Blue }.on_default().bold()
}

/// A `*` is a legal move, and brackets mark the last one. A closed board is filled with its result.
pub(super) fn draw(position: &Position) -> String {
    let rule = |[left, middle, right]: [char; 3]| {
        format!("   {left}{0}{middle}{0}{middle}{0}{right}", "─".repeat(9))
    };
    let mut lines = vec![FILES.to_owned(), rule(['┌', '┬', '┐'])];
    for row in 0..9 {
        let mut line = format!(" {} ", 9 - row);
        for square in Square::in_row(row) {
            if square.column() % 3 == 0 {
                line.push('│');
            }
            let (symbol, style) = cell(position, square);
            let (open, close) =
                if position.last_move() == Some(square) { ('[', ']') } else { (' ', ' ') };
            line += &format!("{style}{open}{symbol}{close}{style:#}");
        }
        lines.push(format!("{line}│ {}", 9 - row));
        if row % 3 == 2 {
            lines.push(rule(if row < 8 { ['├', '┼', '┤'] } else { ['└', '┴', '┘'] }));
        }
    }
    lines.push(FILES.to_owned());
    lines.join("\n")
}

fn cell(position: &Position, square: Square) -> (char, Style) {
    let letter = |player: Player| player.letter().to_ascii_uppercase();
    match (position.boards()[square.board()], position.mark_at(square)) {
        (BoardState::Won(winner), _) => (letter(winner), style_of(winner).invert()),
        (BoardState::Drawn, _) => ('#', DIM),
        (_, Some(player)) if position.playable().contains(square.board()) => {
            (letter(player), style_of(player).bg_color(PLAYABLE.get_bg_color()))
        }
        (_, Some(player)) => (letter(player), style_of(player)),
        (_, None) if position.is_legal(square) => ('*', PLAYABLE),
        (_, None) => ('.', DIM),
    }
}
