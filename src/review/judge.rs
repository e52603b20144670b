//! Finding how each position of a game stands, and from that what each move gave away.

use super::mirror::CanonicalGame;
use super::verdict::{Mark, MoveReview, Standing};
use crate::game::{Position, Square, facts};
use crate::notation::Record;
use crate::search::{Evaluation, Limits, Searcher, Signals};
use crate::solver::Value;

pub(crate) const DEFAULT_NODES: u64 = 200_000;
/// The solver may use this many times the nodes of a search on each position.
const SOLVER_SHARE: u64 = 5;
/// Its share for refuting a move that is about to be called better, and the least that it gets.
const REFUTATION_SHARE: u64 = 20;
const LEAST_REFUTATION_NODES: u64 = 1_000_000;
/// Before this ply the solver seldom refutes a move that the search likes.
const FIRST_SOLVABLE_PLY: usize = 30;

/// How a position stands for the side to move, and the move that keeps it so.
#[derive(Clone, Copy)]
struct Assessment {
    standing: Standing,
    best: Option<Square>,
}

impl Assessment {
    fn proven(value: Value, best: Option<Square>) -> Assessment {
        Assessment { standing: Standing::proven(value), best }
    }

    /// The best move, if it beats `played`, which leaves the mover with `after`.
    fn better_than(self, played: Square, after: Standing, position: &Position) -> Option<Square> {
        let is_other =
            |best: &Square| position.canonical_move(*best) != position.canonical_move(played);
        self.best.filter(|best| self.standing.loss_to(after) > 0.0 && is_other(best))
    }
}

impl Searcher {
    /// Judges each move of a game, with a search of `nodes` or a proof for each position.
    ///
    /// It starts a new game, and uses the searcher's own rules and level, whatever the tags say.
    ///
    /// ```
    /// use ninefold::{Mark, Searcher, Value};
    ///
    /// let fen = "o1o1oxoxo/ox1o1xo1x/x3ooxo1/xoo1xx3/x2o2o1o/xxx4xx/x2xxx1xx/3x1o1o1/oo2o3o o 23 a4";
    /// let verdicts = Searcher::new(16)?.review(&format!("{fen} moves b3").parse()?, 200_000);
    /// assert_eq!(verdicts[0].mark, Some(Mark::Blunder));
    /// assert_eq!(verdicts[0].before.proven, Some(Value::Draw));
    /// assert_eq!(verdicts[0].loss(), 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&mut self, record: &Record, nodes: u64) -> Vec<MoveReview> {
        self.review_with(record, nodes, &Signals::default())
    }

    /// Like [`Searcher::review`], but `signals` can end it early. Its verdicts are then guesses.
    pub fn review_with(
        &mut self,
        record: &Record,
        nodes: u64,
        signals: &Signals,
    ) -> Vec<MoveReview> {
        review(record.start, &Vec::from_iter(record.squares()), self, nodes, signals)
    }
}

/// Gives a verdict on each of `moves`. Games that mirror each other get the same ones.
pub(crate) fn review(
    start: Position,
    moves: &[Square],
    searcher: &mut Searcher,
    nodes: u64,
    signals: &Signals,
) -> Vec<MoveReview> {
    let game = CanonicalGame::new(start, moves);
    let images = start.along(game.moves.iter().copied());
    searcher.new_game();
    let mut judge = Judge { searcher, nodes, signals };
    let mut assessments = judge.assess(&images);
    judge.check_marks(&images, &game.moves, &mut assessments);

    let positions = start.along(moves.iter().copied());
    let verdict = |(index, &square): (usize, &Square)| {
        let (before, after) =
            (assessments[index].standing, assessments[index + 1].standing.for_opponent());
        let better = assessments[index].better_than(game.moves[index], after, &images[index]);
        MoveReview {
            position: positions[index],
            square,
            before,
            after,
            better: better.and_then(|image| game.original(index, image)),
            mark: better.and(Mark::for_loss(before.loss_to(after))),
            facts: facts(&positions[index], square),
        }
    };
    moves.iter().enumerate().map(verdict).collect()
}

struct Judge<'a> {
    searcher: &'a mut Searcher,
    nodes: u64,
    signals: &'a Signals,
}

impl Judge<'_> {
    /// Works from the end back, so that each position has the hindsight of the next.
    fn assess(&mut self, positions: &[Position]) -> Vec<Assessment> {
        let limits = Limits::nodes(self.nodes.saturating_mul(SOLVER_SHARE));
        let mut assessments: Vec<Assessment> =
            positions.iter().rev().map_while(|position| self.solve(position, &limits)).collect();
        for position in positions.iter().rev().skip(assessments.len()) {
            assessments.push(self.search(position, Vec::new()));
        }
        assessments.reverse();
        assessments
    }

    /// Just beyond the solver's reach, the move played is known to lose and the others only seem
    /// not to. So before a move is blamed, the alternatives get the solver's attention too.
    fn check_marks(
        &mut self,
        positions: &[Position],
        moves: &[Square],
        assessments: &mut [Assessment],
    ) {
        for (index, &played) in moves.iter().enumerate().rev() {
            let (position, after) =
                (&positions[index], assessments[index + 1].standing.for_opponent());
            let before = &mut assessments[index];
            if before.standing.proven.is_some() {
                continue;
            }
            let is_in_doubt = Mark::for_loss(before.standing.loss_to(after)).is_some_and(|mark| {
                after.proven == Some(Value::Loss)
                    || (mark == Mark::Blunder && position.ply() >= FIRST_SOLVABLE_PLY)
            });
            if after.proven == Some(Value::Win) {
                *before = Assessment::proven(Value::Win, Some(played));
            } else if is_in_doubt {
                *before = self.without_losing_moves(position, *before);
            }
            if before.standing.proven == Some(Value::Loss) && after.proven.is_none() {
                assessments[index + 1].standing = Standing::proven(Value::Win);
            }
        }
    }

    /// Strikes out the search's choices for as long as the solver refutes them.
    fn without_losing_moves(
        &mut self,
        position: &Position,
        mut assessment: Assessment,
    ) -> Assessment {
        let nodes = self.nodes.saturating_mul(REFUTATION_SHARE).max(LEAST_REFUTATION_NODES);
        let mut candidates: Vec<Square> = position.legal_moves().collect();
        while let (Some(best), None) = (assessment.best, assessment.standing.proven) {
            let limits = Limits { search_moves: vec![best], ..Limits::nodes(nodes) };
            let Some(proof) = self.solve(position, &limits) else { break };
            candidates.retain(|&square| square != best);
            assessment = match proof.standing.proven {
                Some(Value::Draw) => break,
                Some(Value::Loss) if !candidates.is_empty() => {
                    self.search(position, candidates.clone())
                }
                _ => proof,
            };
        }
        assessment
    }

    fn solve(&mut self, position: &Position, limits: &Limits) -> Option<Assessment> {
        let solution = self.searcher.solve_with(position, limits, self.signals, |_, _| {});
        Some(Assessment::proven(solution.value?, solution.best_move))
    }

    /// With no `search_moves`, all the legal moves are searched.
    fn search(&mut self, position: &Position, search_moves: Vec<Square>) -> Assessment {
        let limits = Limits { search_moves, ..Limits::nodes(self.nodes) };
        let line =
            self.searcher.search_with(position, &limits, self.signals, |_| {}).lines.remove(0);
        let standing = match line.evaluation {
            Evaluation::Win(_) => Standing::proven(Value::Win),
            Evaluation::Loss(_) => Standing::proven(Value::Loss),
            Evaluation::Centipawns(_) => Standing { wdl: line.wdl, proven: None },
        };
        Assessment { standing, best: Some(line.moves[0]) }
    }
}
