//! Asking the solver about the moves at the root. Alpha-beta alone proves only wins and losses.

use super::root_move::RootMove;
use super::score::Score;
use super::worker::Worker;
use crate::game::Player;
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
/// From this depth the moves are ranked well enough to spend the caller's own proof nodes on.
const THOROUGH_DEPTH: i32 = 10;

impl Worker<'_> {
    /// Whether the caller pays for proofs of any value, and not only of draws.
    pub(super) fn proves_thoroughly(&self, depth: i32) -> bool {
        self.shared.limits.proof_nodes > 0
            && self.shared.root.most_plies_left() <= SMALL_POSITION
            && depth >= THOROUGH_DEPTH
    }

    /// Tries to prove the values of the first `lines` of `moves`, if they look like draws.
    ///
    /// Returns whether it narrowed any move's bounds. The table keeps an unfinished proof.
    pub(super) fn prove(&mut self, moves: &mut [RootMove], lines: usize, depth: i32) -> bool {
        let (root, level) = (self.shared.root, LEVEL + self.shared.contempt.greatest_penalty());
        let is_large = root.most_plies_left() > SMALL_POSITION;
        let spare_depth = (depth as usize).saturating_sub(root.most_plies_left()) as u64;
        let is_thorough = self.proves_thoroughly(depth);
        let earned = self.nodes / NODES_PER_PROOF_NODE[usize::from(is_large)]
            + spare_depth * NODES_PER_SPARE_DEPTH
            + if is_thorough { self.shared.limits.proof_nodes } else { 0 };
        let mut budget = earned.saturating_sub(self.proof_nodes);
        if budget < LEAST_BUDGET {
            return false;
        }
        let bounds = |moves: &[RootMove]| -> Vec<(Score, Score)> {
            moves.iter().map(|root_move| (root_move.floor, root_move.ceiling)).collect()
        };
        let (side, before) = (root.side_to_move(), bounds(moves));
        let is_wanted = |root_move: &RootMove| {
            root_move.score.value().abs() <= level || (is_thorough && !root_move.score.is_proof())
        };
        if is_wanted(&moves[0]) {
            for root_move in moves.iter_mut() {
                self.ask(side, root_move, &mut budget);
                if root_move.floor.is_win() {
                    break;
                }
            }
        }
        for root_move in moves[..lines].iter_mut().filter(|root_move| is_wanted(root_move)) {
            for attacker in [side, !side] {
                self.ask(attacker, root_move, &mut budget);
            }
        }
        bounds(moves) != before
    }

    /// Narrows the move's bounds by whether `attacker` wins after it, unless they already say.
    fn ask(&mut self, attacker: Player, root_move: &mut RootMove, budget: &mut u64) {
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
        match (is_mover, self.consult(budget, |solver| solver.wins(&child, attacker))) {
            (true, Some(true)) => root_move.prove_at_least(Score::win_at(latest)),
            (true, Some(false)) => root_move.prove_at_most(Score::DRAW),
            (false, Some(true)) => root_move.prove_at_most(Score::loss_at(latest)),
            (false, Some(false)) => root_move.prove_at_least(Score::DRAW),
            (_, None) => {}
        }
    }

    /// Puts a `question` to the solver, which spends from `budget`.
    pub(super) fn consult<T>(
        &mut self,
        budget: &mut u64,
        question: impl FnOnce(&mut Solver<'_>) -> Option<T>,
    ) -> Option<T> {
        let (shared, overrun) = (self.shared, self.overrun_left());
        let allowed = (*budget).min(self.nodes_left().max(overrun));
        let is_spent = |nodes: u64| nodes >= allowed || (nodes >= overrun && shared.is_cut_short());
        if is_spent(0) {
            return None;
        }
        let resources = Resources {
            table: shared.table,
            network: shared.network,
            // The solver's own guide may not be loaded, and the clock is running.
            guide: Source::Player(shared.network),
            simd: shared.simd,
            rules: shared.rules,
            threads: 1,
        };
        let on_poll = &mut |nodes: u64| self.progress.pulse(shared, nodes);
        let recent = self.recent_proofs.as_deref_mut()?;
        let mut solver = Solver::new(resources, recent, Budget { is_spent: &is_spent, on_poll });
        let (answer, nodes) = (question(&mut solver), solver.nodes());
        self.nodes += nodes;
        self.proof_nodes += nodes;
        *budget = budget.saturating_sub(nodes);
        answer
    }
}
