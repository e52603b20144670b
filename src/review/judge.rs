//! The verdict on each move, from that move and its position alone.

use super::proof::{Bounds, Proof, Prover};
use super::reason::explain;
use super::verdict::{Explanation, Mark, MoveReview, Standing};
use super::weighing::{Scales, Weighing};
use crate::game::{Position, Rules, Square, Symmetry, facts};
use crate::notation::Record;
use crate::search::{Line, Searcher, Signals};
use crate::solver::Value;

pub(crate) const DEFAULT_NODES: u64 = 200_000;
/// Each question to the solver may use this many times the nodes of a search, and no fewer than these.
const SOLVER_SHARE: u64 = 10;
const LEAST_SOLVER_NODES: u64 = 200_000;
/// A move that would be marked gets this many times as much from the solver before the mark stands.
const MARK_SOLVER_SHARE: u64 = 4;
/// With more empty cells than this in the open boards, the solver is seldom worth asking.
const SOLVER_REACH: usize = 53;
/// Out of its reach, another move is called better if it gains this much of the expected score.
const LEAST_GAIN: f64 = 0.01;

impl Searcher {
    /// Judges each move of a game at full strength. `nodes` sets the effort for each.
    ///
    /// It starts a new game. The rules are those that the record names, or else the searcher's.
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
        let rules = record.tag("Rules").and_then(|name| name.parse().ok()).unwrap_or(self.rules());
        review(record.start, &Vec::from_iter(record.squares()), rules, self, nodes, signals)
    }
}

/// Gives a verdict on each of `moves`.
pub(crate) fn review(
    start: Position,
    moves: &[Square],
    rules: Rules,
    searcher: &mut Searcher,
    nodes: u64,
    signals: &Signals,
) -> Vec<MoveReview> {
    searcher.as_analyst(rules, |searcher| {
        let mut judge = Judge { searcher, nodes, signals };
        let positions = start.along(moves.iter().copied());
        positions
            .iter()
            .zip(moves)
            .map(|(position, &square)| judge.review(position, square))
            .collect()
    })
}

struct Judge<'a> {
    searcher: &'a mut Searcher,
    nodes: u64,
    signals: &'a Signals,
}

/// What the search and the solver together make of a move.
struct Finding {
    before: Standing,
    after: Standing,
    better: Option<Square>,
    mark: Option<Mark>,
}

impl Judge<'_> {
    /// The search is not quite symmetric, so of all the mirror images of a move, one is judged.
    fn review(&mut self, position: &Position, square: Square) -> MoveReview {
        let (image, turn) = position.canonical();
        let mirror = image.symmetries().min_by_key(|mirror| mirror.square(turn.square(square)));
        let mirror = mirror.unwrap_or(Symmetry::IDENTITY);
        let played = mirror.square(turn.square(square));
        let restore = |square: Square| turn.inverse().square(mirror.inverse().square(square));

        self.searcher.new_game();
        let weighing = self.scales(&image).weigh(played);
        let (proof, Finding { before, after, better, mark }) = self.prove(&image, &weighing);
        let explanation = mark.and(better).map(|better| -> Explanation {
            let lines = [(played, after, &weighing.played), (better, before, &weighing.best)]
                .map(|(square, standing, searched)| self.line(&image, square, standing, searched))
                .map(|line| Vec::from_iter(line.into_iter().map(restore)));
            explain(position, self.searcher.rules(), lines, [after, before])
        });
        MoveReview {
            position: *position,
            square,
            before,
            after,
            better: better.map(restore),
            mark,
            explanation,
            is_only_move: better.is_none() && self.is_only_move(&image, &weighing, &proof),
            facts: facts(position, square),
        }
    }

    fn prove(&mut self, position: &Position, weighing: &Weighing) -> (Proof, Finding) {
        let mut proof = Proof::of(weighing);
        let Some(mut prover) = self.prover(position, 1) else {
            let finding = conclude(weighing, &proof, false);
            return (proof, finding);
        };
        prover.improve(&mut proof, weighing);
        if conclude(weighing, &proof, true).mark.is_some()
            && let Some(mut prover) = self.prover(position, MARK_SOLVER_SHARE)
        {
            prover.improve(&mut proof, weighing);
            prover.check_best(&mut proof, weighing);
        }
        let finding = conclude(weighing, &proof, true);
        (proof, finding)
    }

    fn is_only_move(&mut self, position: &Position, weighing: &Weighing, proof: &Proof) -> bool {
        let played = weighing.played.moves[0];
        weighing.stands_alone
            && !position.after(played).is_over()
            && proof.played.most != Value::Loss
            && !self.prover(position, 1).is_some_and(|mut it| it.has_equal(played, proof.played))
    }

    /// The play after `square`: the solver's if only it knows the value, and otherwise the search's.
    fn line(
        &mut self,
        position: &Position,
        square: Square,
        standing: Standing,
        searched: &Line,
    ) -> Vec<Square> {
        let is_searched = searched.moves[0] == square;
        let is_mate = is_searched && searched.proven().is_some_and(|value| value != Value::Draw);
        let solved = (standing.proven.filter(|_| !is_mate))
            .and_then(|value| Some(self.prover(position, 1)?.line(square, value)));
        match solved {
            Some(line) if line.len() > 1 => line,
            _ if is_searched && searched.moves.len() > 1 => searched.moves.clone(),
            _ => self.scales(position).line_of(square),
        }
    }

    fn scales<'a>(&'a mut self, position: &'a Position) -> Scales<'a> {
        Scales { searcher: self.searcher, position, nodes: self.nodes, signals: self.signals }
    }

    fn prover<'a>(&'a mut self, position: &'a Position, share: u64) -> Option<Prover<'a>> {
        let nodes = self.nodes.saturating_mul(SOLVER_SHARE).max(LEAST_SOLVER_NODES);
        let (nodes, signals) = (nodes.saturating_mul(share), self.signals);
        let prover = Prover { searcher: self.searcher, position, nodes, signals };
        (position.most_plies_left() <= SOLVER_REACH).then_some(prover)
    }
}

/// Within the solver's reach an exact value could contradict a guess, so there a guess must be large.
fn conclude(weighing: &Weighing, proof: &Proof, is_in_reach: bool) -> Finding {
    let after = proof.played.apply(weighing.played.wdl);
    let better = proof.best.filter(|&best| best != weighing.played.moves[0]);
    let Some(better) = better.filter(|_| proof.played.least < proof.position.most) else {
        let bounds = Bounds { least: proof.played.least, ..proof.position };
        return Finding { before: bounds.apply(after.wdl), after, better: None, mark: None };
    };
    let before = proof.position.apply(weighing.best.wdl);
    let loss = before.loss_to(after);
    let mark = Mark::for_loss(loss).filter(|&mark| !is_in_reach || mark != Mark::Inaccuracy);
    let is_better = mark.is_some() || (!is_in_reach && loss >= LEAST_GAIN);
    Finding { before, after, better: is_better.then_some(better), mark }
}
