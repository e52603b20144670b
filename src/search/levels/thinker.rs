//! A level's search: plain alpha-beta, with a judgement that is partly a beginner's.

use arrayvec::ArrayVec;

use super::Level;
use crate::eval::Evaluator;
use crate::game::{Outcome, Player, Position, Square, scramble};
use crate::search::root_move::RootMove;
use crate::search::score::{Score, Window};
use crate::search::shared::Shared;
use crate::search::variation::Variations;

/// No level visits more, however many free moves there are.
const MOST_NODES: u64 = 50_000;

impl Level {
    /// Its move, if the game is not over, and the nodes that it visited.
    pub fn choose(self, shared: &Shared<'_>, seed: u64) -> (Option<RootMove>, u64) {
        let mut thinker = Thinker {
            level: self,
            shared,
            seed: scramble(seed),
            evaluator: Evaluator::new(shared.network, shared.rules, shared.simd),
            variations: Variations::new(),
            nodes: 0,
            stopped: false,
            favourite: None,
        };
        let root = &shared.root;
        thinker.evaluator.refresh(root);
        let mut chosen = None;
        for depth in 1..=shared.limits.depth.map_or(self.sight, |depth| depth.clamp(1, self.sight))
        {
            let score = thinker.search(root, depth, Window::FULL);
            let variation = thinker.variations.at(root.ply()).clone();
            let Some(&square) = variation.first().filter(|_| !thinker.stopped) else { break };
            chosen =
                Some(RootMove { depth: depth as i32, variation, ..RootMove::new(square, score) });
            thinker.favourite = Some(square);
            if score.is_proof() {
                break;
            }
        }
        (chosen, thinker.nodes)
    }
}

struct Thinker<'a> {
    level: Level,
    shared: &'a Shared<'a>,
    seed: u64,
    evaluator: Evaluator<'a>,
    variations: Variations,
    nodes: u64,
    stopped: bool,
    /// The best move at the last depth.
    favourite: Option<Square>,
}

impl Thinker<'_> {
    /// Plain alpha-beta, to a `depth` of at least 1.
    fn search(&mut self, position: &Position, depth: u32, mut window: Window) -> Score {
        let is_root = position.ply() == self.shared.root.ply();
        self.variations.clear(position.ply());
        self.stopped |= !is_root && self.is_out_of_budget();
        let mut moves = ArrayVec::<(Score, Square), 81>::new();
        for square in
            position.legal_moves().filter(|&square| !is_root || self.shared.considers(square))
        {
            self.nodes += 1;
            let next = self.enter(position, square);
            let score = -self.judge(&next);
            if depth == 1 && score >= window.beta {
                return score;
            }
            moves.push((score, square));
        }
        moves.sort_by_key(|&(score, square)| {
            (Some(square) != self.favourite.filter(|_| is_root), -score)
        });

        let mut best = -Score::INFINITE;
        for (at_a_glance, square) in moves.into_iter().take(if depth == 1 { 1 } else { 81 }) {
            let next = self.enter(position, square);
            self.variations.clear(next.ply());
            let score = if depth == 1 || next.is_over() {
                at_a_glance
            } else {
                -self.search(&next, depth - 1, -window)
            };
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.variations.extend(position.ply(), square);
            }
            if score >= window.beta || self.stopped {
                break;
            }
        }
        best
    }

    fn enter(&mut self, position: &Position, square: Square) -> Position {
        let next = position.after(square);
        self.evaluator.advance(position, &next, square.board());
        next
    }

    fn is_out_of_budget(&self) -> bool {
        self.nodes >= self.shared.limits.nodes.map_or(MOST_NODES, |nodes| nodes.min(MOST_NODES))
            || self.shared.is_cut_short()
    }

    fn judge(&self, position: &Position) -> Score {
        let Level { insight, blur, .. } = self.level;
        let side = position.side_to_move();
        match position.outcome(self.shared.rules) {
            Some(Outcome::Win(winner)) if winner == side => return Score::win_at(position.ply()),
            Some(Outcome::Win(_)) => return Score::loss_at(position.ply()),
            Some(Outcome::Draw) => return Score::DRAW,
            None => {}
        }
        // The search never asks the network about a win in one, so it has not learnt them.
        let expert = if position.wins_at_once() {
            1_000
        } else {
            self.evaluator.evaluate(position).score.clamp(-1_000, 1_000)
        };
        let beginner = beginners_count(position, side) - beginners_count(position, !side);
        let error =
            (scramble(scramble(position.key() ^ self.seed)) % (2 * blur as u64 + 1)) as i32 - blur;
        Score::guess((expert * insight + beginner * (100 - insight)) / 100 + error)
    }
}

/// Boards won, boards nearly won, and lines of boards nearly made.
fn beginners_count(position: &Position, player: Player) -> i32 {
    (130 * position.won(player).len()
        + 30 * position.threatened(player).len()
        + 100 * position.line_threats(player).len()) as i32
}
