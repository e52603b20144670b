//! Judging each move of a game, and saying so as text, JSON, PGN or a graph.

pub(crate) mod graph;
pub(crate) mod output;

use crate::eval::Wdl;
use crate::game::{Fact, Position, Square, facts};

use crate::search::{Evaluation, Limits, Searcher, Signals};
use crate::solver::Value;

pub(crate) const DEFAULT_NODES: u64 = 200_000;
/// The solver may use this many times the nodes of a search on each position.
const SOLVER_SHARE: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub const ALL: [Mark; 3] = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder];

    /// The mark for a move that gives away this much of the expected score.
    fn for_loss(loss: f64) -> Option<Mark> {
        let marks = [(Mark::Blunder, 0.25), (Mark::Mistake, 0.12), (Mark::Inaccuracy, 0.06)];
        marks.into_iter().find_map(|(mark, least)| (loss >= least).then_some(mark))
    }
}

/// How a position stands for one player.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub wdl: Wdl,
    pub proven: Option<Value>,
}

impl Standing {
    fn proven(value: Value) -> Standing {
        let wdl = match value {
            Value::Win => Wdl::WIN,
            Value::Draw => Wdl::DRAW,
            Value::Loss => Wdl::LOSS,
        };
        Standing { wdl, proven: Some(value) }
    }

    fn for_opponent(self) -> Standing {
        let Wdl { win, draw, loss } = self.wdl;
        Standing {
            wdl: Wdl { win: loss, draw, loss: win },
            proven: self.proven.map(|value| -value),
        }
    }
}

/// The verdict on one move. Standings are the mover's.
pub(crate) struct MoveReview {
    pub position: Position,
    pub square: Square,
    pub before: Standing,
    pub after: Standing,
    pub better: Option<Square>,
    pub mark: Option<Mark>,
    pub facts: Vec<Fact>,
}

/// Reviews a game from its end back, so that each position has the hindsight of the next.
pub(crate) fn review(
    start: Position,
    moves: &[Square],
    searcher: &mut Searcher,
    nodes: u64,
    signals: &Signals,
) -> Vec<MoveReview> {
    let positions = start.along(moves.iter().copied());
    searcher.new_game();
    let proof_limits = Limits::nodes(nodes.saturating_mul(SOLVER_SHARE));
    let mut verdicts: Vec<(Standing, Option<Square>)> = (positions.iter().rev())
        .map(|position| searcher.solve_with(position, &proof_limits, signals, |_, _| {}))
        .map_while(|solution| Some((Standing::proven(solution.value?), solution.best_move)))
        .collect();
    for position in positions.iter().rev().skip(verdicts.len()) {
        let line =
            searcher.search_with(position, &Limits::nodes(nodes), signals, |_| {}).lines.remove(0);
        let standing = match line.evaluation {
            Evaluation::Win(_) => Standing::proven(Value::Win),
            Evaluation::Loss(_) => Standing::proven(Value::Loss),
            Evaluation::Centipawns(_) => Standing { wdl: line.wdl, proven: None },
        };
        verdicts.push((standing, Some(line.moves[0])));
    }
    verdicts.reverse();

    let judge = |(ply, square): (usize, Square)| {
        let ((before, best), after) = (verdicts[ply], verdicts[ply + 1].0.for_opponent());
        let loss = before.wdl.expected_score() - after.wdl.expected_score();
        let better = best.filter(|&best| best != square && loss > 0.0);
        let (position, mark) = (positions[ply], better.and(Mark::for_loss(loss)));
        MoveReview {
            position,
            square,
            before,
            after,
            better,
            mark,
            facts: facts(&position, square),
        }
    };
    moves.iter().copied().enumerate().map(judge).collect()
}
