//! Mending a tree: playing its lines out against a stronger opponent, and searching deeper where they fail.

use ninefold::unstable::growing::LARGEST_SCORE;
use ninefold::{Outcome, Player, Position, Rules};
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::analyst::{Analyst, lines_at};
use super::expansion::LAST_PLY;
use super::tree::{Scored, Tree, after, image};

/// With a score this high at the start, the tree promises X a win. Otherwise it promises O a draw.
const WINNING_SCORE: i16 = 200;
/// Out of the tree, its side has this many times fewer nodes than the opponent.
const HANDICAP: u64 = 8;
/// Up to this ply the opponent picks among its three best moves, if they are within `VARIETY`.
const VARIED_PLIES: usize = 14;
const VARIETY: i16 = 12;
/// So many positions past the tree's end are added from a game that failed, each with twice the nodes.
const MENDED_PLIES: usize = 8;

/// Positions with moves to add, each of them reached by a move of an earlier one or of the tree.
pub type Patch = Vec<(Position, Vec<Scored>)>;

/// Plays one game. Nothing needs adding if the tree kept its promise.
pub fn play_out(tree: &Tree, rules: Rules, analyst: &mut Analyst, rng: &mut Pcg64) -> Patch {
    let side = if tree.nodes[0].score() >= WINNING_SCORE { Player::X } else { Player::O };
    let (mut game, mut position) = (Vec::new(), Position::start());
    let outcome = loop {
        if let Some(outcome) = position.outcome(rules) {
            break outcome;
        }
        let (square, score) = choose(tree, &position, side, analyst, rng);
        game.push((position, (square, score)));
        if score.abs() == LARGEST_SCORE {
            let mover = position.side_to_move();
            break Outcome::Win(if score > 0 { mover } else { !mover });
        }
        position = image(&after(&position, square)).1;
    };
    let has_failed = (outcome == Outcome::Win(Player::X)) != (side == Player::X);
    let is_known = |position: &Position| tree.get(image(position).0).is_some();
    let known = game.iter().take_while(|(position, _)| is_known(position)).count();
    game.truncate(if has_failed { (known + MENDED_PLIES).min(LAST_PLY) } else { 0 });
    let mend = |(position, played): (Position, Scored)| {
        let deeper = (!is_known(&position))
            .then(|| analyst.best_moves(&position, &[], lines_at(&position), 2 * analyst.nodes));
        (position, deeper.into_iter().flatten().chain([played]).collect())
    };
    game.into_iter().map(mend).collect()
}

/// `position` is an image that the tree would hold.
fn choose(
    tree: &Tree,
    position: &Position,
    side: Player,
    analyst: &mut Analyst,
    rng: &mut Pcg64,
) -> Scored {
    if position.side_to_move() != side {
        let lines = if position.ply() < VARIED_PLIES { 3 } else { 1 };
        let mut moves = analyst.best_moves(position, &[], lines, analyst.nodes);
        let least = moves[0].1 - VARIETY;
        moves.retain(|&(_, score)| score >= least);
        return *moves.choose(rng).expect("the best move is left");
    }
    let edges = tree.get(image(position).0).map_or(&[][..], |node| &node.edges);
    let best = edges.iter().max_by_key(|edge| edge.score).map(|edge| (edge.square, edge.score));
    best.unwrap_or_else(|| {
        analyst.best_moves(position, &[], 1, analyst.nodes.div_ceil(HANDICAP))[0]
    })
}
