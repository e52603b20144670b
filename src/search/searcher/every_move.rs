//! The exact value of every move.

use std::time::{Duration, Instant};

use super::Searcher;
use crate::game::{Position, Square};
use crate::search::{Limits, Signals};
use crate::solver::Solution;

impl Searcher {
    /// Solves each legal move, or each of the `search_moves` if any is legal. Values are the mover's.
    ///
    /// The limits on nodes and `move_time` are for all the moves together.
    ///
    /// ```
    /// use ninefold::{Limits, Searcher, Value};
    ///
    /// let fen = "o1o1oxoxo/ox1o1xo1x/x3ooxo1/xoo1xx3/x2o2o1o/xxx4xx/x2xxx1xx/3x1o1o1/oo2o3o o 23 a4";
    /// let moves = Searcher::new(16)?.solve_moves(&fen.parse()?, &Limits::default());
    /// let drawing = moves.iter().filter(|(_, solution)| solution.value == Some(Value::Draw));
    /// assert_eq!(drawing.map(|(square, _)| square.to_string()).collect::<Vec<_>>(), ["c3", "c1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_moves(&mut self, position: &Position, limits: &Limits) -> Vec<(Square, Solution)> {
        self.solve_moves_with(position, limits, &Signals::default(), |_, _| {})
    }

    /// Like [`Searcher::solve_moves`], but it obeys `signals`, and gives its nodes and time so far
    /// for each second that one move takes.
    pub fn solve_moves_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        mut on_progress: impl FnMut(u64, Duration),
    ) -> Vec<(Square, Solution)> {
        let (start, mut nodes) = (Instant::now(), 0);
        let is_chosen = |square: &Square| limits.search_moves.contains(square);
        let takes_all = !position.legal_moves().any(|square| is_chosen(&square));
        let solve = |square: Square| {
            let rest = Limits { search_moves: vec![square], ..limits.less(nodes, start.elapsed()) };
            let solution = self.solve_with(position, &rest, signals, |more, _| {
                on_progress(nodes + more, start.elapsed());
            });
            nodes += solution.nodes;
            (square, solution)
        };
        position.legal_moves().filter(|square| takes_all || is_chosen(square)).map(solve).collect()
    }
}

impl Limits {
    /// What is left after spending `nodes` and `time`.
    pub(crate) fn less(&self, nodes: u64, time: Duration) -> Limits {
        Limits {
            nodes: self.nodes.map(|most| most.saturating_sub(nodes)),
            move_time: self.move_time.map(|most| most.saturating_sub(time)),
            ..self.clone()
        }
    }
}
