//! Running the solver with a searcher's table, threads and settings.

use std::time::{Duration, Instant};

use super::Searcher;
use crate::eval::Wdl;
use crate::game::{Position, Square};
use crate::search::report::judge;
use crate::search::score::Score;
use crate::search::time::Deadlines;
use crate::search::{Evaluation, Limits, Line, Report, Signals};
use crate::solver::{Budget, Solution, Solver, Value};

impl Searcher {
    /// Proves `position` a win, draw or loss, unless one of `limits` comes first.
    ///
    /// The limits on depth and mate do not apply. The solver borrows the transposition table, so
    /// the next search starts with an empty one.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Solution {
        self.solve_with(position, limits, &Signals::default(), |_, _| {})
    }

    /// Like [`Searcher::solve`], but it obeys `signals` and gives its nodes and time each second.
    pub fn solve_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        mut on_progress: impl FnMut(u64, Duration),
    ) -> Solution {
        let (start, deadlines) = (Instant::now(), Deadlines::new(limits, position.ply()));
        let is_spent = |nodes: u64| {
            limits.nodes.is_some_and(|most| nodes >= most) || deadlines.is_cut_short(signals, start)
        };
        let budget = Budget { is_spent: &is_spent, on_progress: &mut on_progress };
        let moves: Vec<Square> =
            position.legal_moves().filter(|square| limits.search_moves.contains(square)).collect();
        let threads = self.tables.threads();
        Solver::new(
            self.tables.transpositions.lend(),
            &self.settings.network,
            self.settings.simd,
            self.settings.rules,
            threads,
            budget,
        )
        .solve(position, &moves)
    }

    /// A solution in the form of a search's result. Without a proof, the evaluation picks from `moves`.
    pub(crate) fn report_of(
        &self,
        position: &Position,
        solution: &Solution,
        moves: &[Square],
    ) -> Report {
        let score_after = |square: Square| -self.settings.static_score(&position.after(square));
        let candidates =
            position.legal_moves().filter(|square| moves.is_empty() || moves.contains(square));
        let best =
            solution.best_move.or_else(|| candidates.max_by_key(|&square| score_after(square)));
        let line = best.map(|square| {
            let (guess, latest) =
                (score_after(square), position.ply() + position.most_plies_left());
            let score = match solution.value {
                Some(Value::Win) => guess.max(Score::win_at(latest)),
                Some(Value::Loss) => guess.min(Score::loss_at(latest)),
                _ => guess,
            };
            let (evaluation, wdl) = match solution.value {
                Some(Value::Draw) => (Evaluation::Centipawns(0), Wdl::DRAW),
                _ => judge(position, self.settings.rules, &self.settings.network, score),
            };
            Line { moves: vec![square], evaluation, wdl, depth: 0, score }
        });
        Report {
            lines: line.into_iter().collect(),
            nodes: solution.nodes,
            time: solution.time,
            selective_depth: 1,
            per_mille_full: 0,
        }
    }
}
