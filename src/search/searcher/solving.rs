//! Running the solver with a searcher's table, threads and settings.

use std::time::Duration;

use web_time::Instant;

use super::Searcher;
use super::settings::Settings;
use crate::game::{Position, Square};
use crate::search::report::{PROVEN_DRAW, judge};
use crate::search::score::Score;
use crate::search::time::Deadlines;
use crate::search::{Limits, Line, Report, Signals};
use crate::solver::guide::Source;
use crate::solver::{Budget, Resources, Solution, Solver, Value};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);
/// A won or lost line may take a quarter of its proof's nodes, and so many more.
const SPARE_LINE_NODES: u64 = 10_000;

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
        let moves: Vec<Square> =
            position.legal_moves().filter(|square| limits.search_moves.contains(square)).collect();
        let solve = |solver: &mut Solver<'_>| solver.solve(position, &moves);
        self.with_solver(position, limits, signals, &mut on_progress, solve)
    }

    /// Lets `work` put any questions to the solver, within one set of `limits` for `position`.
    pub(crate) fn with_solver<T>(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        on_progress: &mut dyn FnMut(u64, Duration),
        work: impl FnOnce(&mut Solver<'_>) -> T,
    ) -> T {
        let Settings { ref network, rules, simd, .. } = self.settings;
        let (guide, threads) = (Source::best(rules, network), self.tables.threads());
        network.prepare(rules);
        self.tables.begin_solve();
        let (start, deadlines) = (Instant::now(), Deadlines::new(limits, position.ply()));
        let is_spent = |nodes: u64| {
            limits.nodes.is_some_and(|most| nodes >= most) || deadlines.is_cut_short(signals, start)
        };
        let mut next_progress = PROGRESS_INTERVAL;
        let on_poll = &mut |nodes: u64| {
            let time = start.elapsed();
            if time >= next_progress {
                next_progress = time + PROGRESS_INTERVAL;
                on_progress(nodes, time);
            }
        };
        let resources =
            Resources { table: &self.tables.hash, network, guide, simd, rules, threads };
        let budget = Budget { is_spent: &is_spent, on_poll };
        work(&mut Solver::new(resources, &mut self.tables.recent_proofs, budget))
    }

    /// Loads what the solver needs, so that no solve spends its time on that.
    pub(crate) fn prepare_solver(&self) {
        Source::best(self.settings.rules, &self.settings.network);
    }

    /// A solution in the form of a search's result. Without a proof, the evaluation picks from `moves`.
    pub(crate) fn report_of(
        &mut self,
        position: &Position,
        solution: &Solution,
        moves: &[Square],
    ) -> Report {
        let score_after = |square: Square| -self.settings.static_score(&position.after(square));
        let candidates =
            position.legal_moves().filter(|square| moves.is_empty() || moves.contains(square));
        // The distance of a loss must hold for every defence, so it is taken from the longest.
        let proven = solution.best_move.filter(|_| solution.value != Some(Value::Loss));
        let best = proven.or_else(|| candidates.max_by_key(|&square| score_after(square)));
        let mut line = best.map(|square| {
            let (guess, latest) =
                (score_after(square), position.ply() + position.most_plies_left());
            let score = match solution.value {
                Some(Value::Win) => guess.max(Score::win_at(latest)),
                Some(Value::Loss) => guess.min(Score::loss_at(latest)),
                _ => guess,
            };
            let (evaluation, wdl) = match solution.value {
                Some(Value::Draw) => PROVEN_DRAW,
                _ => judge(position, self.settings.rules, &self.settings.network, score),
            };
            Line { moves: vec![square], evaluation, wdl, depth: 0, bound: None, score }
        });
        if let (Some(line), Some(value @ (Value::Win | Value::Loss))) = (&mut line, solution.value)
        {
            let limits = Limits::nodes(solution.nodes / 4 + SPARE_LINE_NODES);
            let rest = |solver: &mut Solver<'_>| solver.line(position.after(line.moves[0]), -value);
            let rest =
                self.with_solver(position, &limits, &Signals::default(), &mut |_, _| {}, rest);
            line.moves.extend(rest);
        }
        Report {
            lines: line.into_iter().collect(),
            nodes: solution.nodes,
            time: solution.time,
            has_no_mate: false,
            weakened: None,
            selective_depth: 1,
            per_mille_full: 0,
        }
    }
}
