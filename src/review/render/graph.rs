//! X's chances through a game, as SVG.

use crate::game::Player;
use crate::review::verdict::{Mark, MoveReview, Standing};

const LEFT: f64 = 56.0;
const TOP: f64 = 12.0;
const WIDTH: f64 = 650.0;
const HEIGHT: f64 = 200.0;

/// A whole SVG document on one line.
pub(crate) fn draw(moves: &[MoveReview]) -> String {
    let x = |step: usize| LEFT + WIDTH * step as f64 / moves.len().max(1) as f64;
    let y = |chance: f64| TOP + HEIGHT * (1.0 - chance);
    let height_of = |reviewed: &MoveReview, standing: Standing| {
        let is_x = reviewed.position.side_to_move() == Player::X;
        y(if is_x { standing } else { standing.for_opponent() }.wdl.expected_score())
    };
    let mut svg = String::from(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 720 240\" width=\"720\" height=\"240\" role=\"img\" \
         font-family=\"sans-serif\" font-size=\"12\"><title>X's chances after each move</title>\
         <rect width=\"720\" height=\"240\" fill=\"#fff\"/>",
    );
    for (chance, label) in [(1.0, "X wins"), (0.5, "even"), (0.0, "O wins")] {
        let y = y(chance);
        svg += &format!(
            "<path d=\"M{LEFT} {y}h{WIDTH}\" stroke=\"#ccd\"/><text x=\"6\" y=\"{}\">{label}</text>",
            y + 4.0
        );
    }
    let first = moves.first().map(|first| height_of(first, first.before));
    let heights =
        first.into_iter().chain(moves.iter().map(|reviewed| height_of(reviewed, reviewed.after)));
    let points: String =
        heights.enumerate().map(|(step, y)| format!("{:.1},{y:.1} ", x(step))).collect();
    svg += &format!(
        "<polygon points=\"{LEFT},{0} {points}{1},{0}\" fill=\"#1f5fbf\" fill-opacity=\".15\"/>",
        y(0.5),
        LEFT + WIDTH
    );
    svg += &format!(
        "<polyline points=\"{points}\" fill=\"none\" stroke=\"#1f5fbf\" stroke-width=\"2\"/>"
    );
    for (step, reviewed) in (1..).zip(moves) {
        let (x, ply) = (x(step), reviewed.position.ply());
        if ply % 10 == 8 {
            svg += &format!(
                "<text x=\"{x:.1}\" y=\"232\" text-anchor=\"middle\">{}</text>",
                ply / 2 + 1
            );
        }
        if let Some(mark) = reviewed.mark {
            let (radius, colour) = match mark {
                Mark::Inaccuracy => (3, "#c99700"),
                Mark::Mistake => (5, "#e06c00"),
                Mark::Blunder => (7, "#c8372d"),
            };
            let (y, label, name) =
                (height_of(reviewed, reviewed.after), reviewed.label(), mark.name());
            svg += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\"><title>{label} {name}</title></circle>"
            );
        }
    }
    svg + "</svg>"
}
