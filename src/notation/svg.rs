//! A position drawn as SVG.

use crate::game::{BoardState, Player, Position, Square};

const CELL: usize = 40;
const GAP: usize = 8;
const MARGIN: usize = 24;
const BOARD: usize = 3 * CELL;
const SIDE: usize = 2 * MARGIN + 3 * BOARD + 2 * GAP;

/// The top or left edge of a row or column.
fn edge(line: usize) -> usize {
    MARGIN + line * CELL + line / 3 * GAP
}

impl Position {
    /// A whole SVG document on one line, with the legal moves and the last move shaded.
    ///
    /// ```
    /// assert!(ninefold::Position::start().to_svg().starts_with("<svg "));
    /// ```
    pub fn to_svg(&self) -> String {
        draw(self)
    }
}

fn draw(position: &Position) -> String {
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {SIDE} {SIDE}\" width=\"{SIDE}\" \
         height=\"{SIDE}\" role=\"img\" font-family=\"sans-serif\" font-size=\"13\" \
         text-anchor=\"middle\"><title>{position}</title>\
         <rect width=\"{SIDE}\" height=\"{SIDE}\" fill=\"#fff\"/>"
    );
    for square in Square::all() {
        let (x, y) = (edge(square.column()), edge(square.row()));
        let fill = match square {
            _ if position.is_legal(square) => "#fff3c4",
            _ if position.last_move() == Some(square) => "#d5dbe3",
            _ => "#f5f6f8",
        };
        svg += &rectangle(x, y, CELL, &format!("fill=\"{fill}\" stroke=\"#b8bec8\""));
        svg.extend(position.mark_at(square).map(|player| mark(player, x, y, CELL)));
    }
    for (board, state) in position.boards().into_iter().enumerate() {
        let (x, y) = (edge(board % 3 * 3), edge(board / 3 * 3));
        let veil = if state == BoardState::Open { 0.0 } else { 0.75 };
        svg += &rectangle(
            x,
            y,
            BOARD,
            &format!("fill=\"#fff\" fill-opacity=\"{veil}\" stroke=\"#333\""),
        );
        if let BoardState::Won(player) = state {
            svg += &mark(player, x, y, BOARD);
        }
    }
    for (line, file) in ('a'..='i').enumerate() {
        let middle = edge(line) + CELL / 2;
        svg += &format!("<text x=\"{middle}\" y=\"{}\">{file}</text>", SIDE - 7);
        svg += &format!("<text x=\"{}\" y=\"{}\">{}</text>", MARGIN / 2, middle + 5, 9 - line);
    }
    svg + "</svg>"
}

fn rectangle(x: usize, y: usize, size: usize, style: &str) -> String {
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{size}\" height=\"{size}\" {style}/>")
}

fn mark(player: Player, x: usize, y: usize, size: usize) -> String {
    let style = format!("fill=\"none\" stroke-width=\"{}\" stroke-linecap=\"round\"", size / 10);
    let (inset, span) = (size / 4, size / 2);
    match player {
        Player::X => {
            let (left, top) = (x + inset, y + inset);
            format!(
                "<path d=\"M{left} {top}l{span} {span}m0 -{span}l-{span} {span}\" stroke=\"#c8372d\" {style}/>"
            )
        }
        Player::O => {
            let (x, y, radius) = (x + span, y + span, size * 3 / 10);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" stroke=\"#1f5fbf\" {style}/>")
        }
    }
}
