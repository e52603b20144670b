//! Proving draws at the root with the solver. Alpha-beta alone proves only wins and losses.

use super::root_move::RootMove;
use super::score::Score;
use super::worker::Worker;
use crate::game::{Player, Position};
use crate::solver::guide::Source;
use crate::solver::{Budget, Resources, Solver};

/// Only a score this near to zero suggests a draw. Contempt may add more.
const LEVEL: i32 = 30;
/// With more empty cells than this in the open boards, few proofs are within a search's reach.
const SMALL_POSITION: usize = 44;
/// Proofs get one node for so many of the search's: in a small position, and in a large one.
const NODES_PER_PROOF_NODE: [u64; 2] = [8, 64];
/// Depths beyond the end of the game cost the search almost nothing, so each earns this many.
const NODES_PER_SPARE_DEPTH: u64 = 1_000;
/// A smaller budget is not worth starting the solver for.
const LEAST_BUDGET: u64 = 256;

impl Worker<'_> {
    /// Tries to prove that the first `lines` of `moves` are draws, if they look like it.
    ///
    /// Returns whether it narrowed any move's bounds. The table keeps an unfinished proof.
    pub(super) fn prove_draws(&mut self, moves: &mut [RootMove], lines: usize, depth: i32) -> bool {
        let (root, level) = (self.shared.root, LEVEL + self.shared.contempt.greatest_penalty());
        let is_large = root.most_plies_left() > SMALL_POSITION;
        let spare_depth = (depth as usize).saturating_sub(root.most_plies_left()) as u64;
        let earned = self.nodes / NODES_PER_PROOF_NODE[usize::from(is_large)]
            + spare_depth * NODES_PER_SPARE_DEPTH;
        let mut budget = earned.saturating_sub(self.proof_nodes);
        if budget < LEAST_BUDGET {
            return false;
        }
        let bounds = |moves: &[RootMove]| -> Vec<(Score, Score)> {
            moves.iter().map(|root_move| (root_move.floor, root_move.ceiling)).collect()
        };
        let (side, before) = (root.side_to_move(), bounds(moves));
        let looks_drawn = |root_move: &RootMove| root_move.score.value().abs() <= level;
        if looks_drawn(&moves[0]) {
            moves.iter_mut().for_each(|root_move| self.ask(side, root_move, &mut budget));
        }
        for root_move in moves[..lines].iter_mut().filter(|root_move| looks_drawn(root_move)) {
            for attacker in [side, !side] {
                self.ask(attacker, root_move, &mut budget);
            }
        }
        bounds(moves) != before
    }

    /// Narrows the move's bounds by whether `attacker` wins after it, unless they already say.
    pub(super) fn ask(&mut self, attacker: Player, root_move: &mut RootMove, budget: &mut u64) {
        let child = self.shared.root.after(root_move.square);
        let is_mover = attacker != child.side_to_move();
        let (least, most) = if is_mover {
            (root_move.floor, root_move.ceiling)
        } else {
            (-root_move.ceiling, -root_move.floor)
        };
        if least.is_win() || most <= Score::DRAW {
            return;
        }
        let latest = child.ply() + child.most_plies_left();
        match (is_mover, self.wins(&child, attacker, budget)) {
            (true, Some(true)) => root_move.prove_at_least(Score::win_at(latest)),
            (true, Some(false)) => root_move.prove_at_most(Score::DRAW),
            (false, Some(true)) => root_move.prove_at_most(Score::loss_at(latest)),
            (false, Some(false)) => root_move.prove_at_least(Score::DRAW),
            (_, None) => {}
        }
    }

    /// Whether `attacker` wins `position`, if the solver can tell within `budget`, which it spends.
    pub(super) fn wins(
        &mut self,
        position: &Position,
        attacker: Player,
        budget: &mut u64,
    ) -> Option<bool> {
        let shared = self.shared;
        let allowed = (*budget).min(self.nodes_left());
        if allowed == 0 || shared.is_cut_short() {
            return None;
        }
        let resources = Resources {
            table: shared.table.slots,
            network: shared.network,
            // The solver's own guide may not be loaded, and the clock is running.
            guide: Source::Player(shared.network),
            simd: shared.simd,
            rules: shared.rules,
            threads: 1,
        };
        let is_spent = |nodes: u64| nodes >= allowed || shared.is_cut_short();
        let on_progress = &mut |_, _| {};
        let mut solver = Solver::new(resources, Budget { is_spent: &is_spent, on_progress });
        let answer = solver.wins(position, attacker);
        self.nodes += solver.nodes();
        self.proof_nodes += solver.nodes();
        *budget = budget.saturating_sub(solver.nodes());
        answer
    }
}
