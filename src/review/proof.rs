//! What the solver can tell of a move and its position. Half an answer is kept too.

use super::verdict::Standing;
use super::weighing::Weighing;
use crate::eval::Wdl;
use crate::game::{Player, Position, Square};
use crate::search::{Limits, Searcher, Signals};
use crate::solver::{Solver, Value};

/// From this expected score, the first question is whether the move wins.
const LIKELY_WIN: f64 = 0.7;

/// The values that the mover may still have.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub least: Value,
    pub most: Value,
}

impl Bounds {
    fn of(value: Option<Value>) -> Bounds {
        Bounds { least: value.unwrap_or(Value::Loss), most: value.unwrap_or(Value::Win) }
    }

    /// Takes in whether the mover's value is at least `value`, if that is known.
    fn learn(&mut self, value: Value, reaches: Option<bool>) {
        let below = if value == Value::Win { Value::Draw } else { Value::Loss };
        match reaches {
            Some(true) => self.least = self.least.max(value),
            Some(false) => self.most = self.most.min(below),
            None => {}
        }
    }

    fn is_open_at(self, value: Value) -> bool {
        self.least < value && value <= self.most
    }

    /// The search's chances, with those of any result that is ruled out given to a draw.
    pub fn apply(self, wdl: Wdl) -> Standing {
        if self.least == self.most {
            return Standing::proven(self.least);
        }
        let win = if self.most == Value::Win { wdl.win } else { 0.0 };
        let loss = if self.least == Value::Loss { wdl.loss } else { 0.0 };
        Standing { wdl: Wdl { win, draw: 1.0 - win - loss, loss }.unproven(), proven: None }
    }
}

pub(super) struct Proof {
    pub played: Bounds,
    pub position: Bounds,
    /// A move that has the position's least value, or else the search's choice, unless it is refuted.
    pub best: Option<Square>,
}

impl Proof {
    /// What the search has proven by itself.
    pub fn of(weighing: &Weighing) -> Proof {
        let played = Bounds::of(weighing.played.proven());
        let mut position = Bounds::of(weighing.best.proven());
        if !weighing.covers_all_moves {
            position.most = Value::Win;
        }
        Proof { played, position, best: Some(weighing.best.moves[0]) }
    }
}

pub(super) struct Prover<'a> {
    pub searcher: &'a mut Searcher,
    pub position: &'a Position,
    /// For each question.
    pub nodes: u64,
    pub signals: &'a Signals,
}

impl Prover<'_> {
    /// Narrows the bounds of the move, and of the position where it might offer more.
    pub fn improve(&mut self, proof: &mut Proof, weighing: &Weighing) {
        let played = weighing.played.moves[0];
        let asks_win_first = weighing.played.wdl.expected_score() >= LIKELY_WIN;
        if asks_win_first {
            self.narrow(&mut proof.played, played, Value::Win);
        }
        self.narrow(&mut proof.played, played, Value::Draw);
        if proof.played.least > proof.position.least {
            (proof.position.least, proof.best) = (proof.played.least, Some(played));
        }
        if proof.played.most == Value::Loss {
            self.look_for(proof, Value::Draw);
        }
        self.look_for(proof, Value::Win);
        proof.played.most = proof.played.most.min(proof.position.most);
        if proof.position.least == Value::Win && !asks_win_first {
            self.narrow(&mut proof.played, played, Value::Win);
        }
    }

    /// Makes sure that a move which only the search calls better is not refuted, and prefers the
    /// search's choice to the solver's where both are proven.
    pub fn check_best(&mut self, proof: &mut Proof, weighing: &Weighing) {
        let (choice, least) = (weighing.best.moves[0], proof.position.least);
        if proof.best != Some(choice) && least > Value::Loss {
            if self.reaches(choice, least) == Some(true) {
                proof.best = Some(choice);
            }
        } else if least == Value::Loss && self.reaches(choice, Value::Draw) == Some(false) {
            proof.best = None;
        }
    }

    /// Whether another move is proven to be as good as `played`, which has these `bounds`.
    pub fn has_equal(&mut self, played: Square, bounds: Bounds) -> bool {
        let others = self.position.distinct_moves().into_iter().filter(|&other| other != played);
        let mut answers = others.map_while(|other| self.reaches(other, bounds.most));
        answers.any(|reaches| reaches)
    }

    /// `square`, and then play that keeps its `value`.
    pub fn line(&mut self, square: Square, value: Value) -> Vec<Square> {
        let after = self.position.after(square);
        [vec![square], self.consult(|solver| solver.line(after, -value))].concat()
    }

    fn narrow(&mut self, bounds: &mut Bounds, square: Square, value: Value) {
        if bounds.is_open_at(value) {
            bounds.learn(value, self.reaches(square, value));
        }
    }

    /// Looks for any move that is worth at least `value`.
    fn look_for(&mut self, proof: &mut Proof, value: Value) {
        if proof.position.is_open_at(value) {
            let (position, attacker) = (self.position, self.attacker(value));
            let found = self.consult(|solver| solver.ask(position, attacker));
            proof.position.learn(value, found.map(|square| square.is_some()));
            proof.best = found.flatten().map(|it| position.canonical_move(it)).or(proof.best);
        }
    }

    /// Whether `square` is worth at least `value`, which is a draw or a win.
    fn reaches(&mut self, square: Square, value: Value) -> Option<bool> {
        let (after, attacker) = (self.position.after(square), self.attacker(value));
        let wins = self.consult(|solver| solver.wins(&after, attacker))?;
        Some(wins == (value == Value::Win))
    }

    /// The mover has a draw unless the opponent wins.
    fn attacker(&self, value: Value) -> Player {
        let mover = self.position.side_to_move();
        if value == Value::Win { mover } else { !mover }
    }

    fn consult<T>(&mut self, question: impl FnOnce(&mut Solver<'_>) -> T) -> T {
        let limits = Limits::nodes(self.nodes);
        self.searcher.with_solver(self.position, &limits, self.signals, &mut |_, _| {}, question)
    }
}
