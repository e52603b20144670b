//! From yes-or-no proofs to the value of a position and of its moves.

use std::ops::Neg;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{fmt, thread};

use web_time::Instant;

use super::dfpn::{Prover, Trail};
use super::guide::{Guide, Source};
use super::question::Question;
use super::table::Table;
use crate::eval::{Evaluator, Network, SimdPath};
use crate::game::{Outcome, Player, Position, Rules, Square};
use crate::hash_table::HashTable;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// The result that a player gets with best play on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither can force a win.
    Draw,
    /// The player can force a win.
    Win,
}

impl Value {
    pub(crate) fn of(outcome: Outcome, player: Player) -> Value {
        match outcome {
            Outcome::Win(winner) if winner == player => Value::Win,
            Outcome::Win(_) => Value::Loss,
            Outcome::Draw => Value::Draw,
        }
    }

    /// The name of a value that may not be known.
    pub(crate) fn name(value: Option<Value>) -> String {
        value.map_or("unknown".to_owned(), |value| value.to_string())
    }
}

/// The same result for the opponent.
impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Value::Loss => "loss",
            Value::Draw => "draw",
            Value::Win => "win",
        })
    }
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The value for the side to move, unless a limit came first.
    pub value: Option<Value>,
    /// A move that keeps the value. There is none if that is unknown or the game is over.
    pub best_move: Option<Square>,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

/// When the solver must give up, and whom it tells how it is doing.
pub(crate) struct Budget<'a> {
    pub is_spent: &'a (dyn Fn(u64) -> bool + Sync),
    /// Called about once a second, with the nodes and time so far.
    pub on_progress: &'a mut dyn FnMut(u64, Duration),
}

/// What the solver works with.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    /// Any entries of a solver's in it were made under the same rules.
    pub table: &'a HashTable,
    /// The network that plays.
    pub network: &'a Network,
    pub guide: Source<'a>,
    pub simd: SimdPath,
    pub rules: Rules,
    pub threads: usize,
}

/// Solves positions within one budget. What it proves stays in the table for later ones.
pub(crate) struct Solver<'a> {
    resources: Resources<'a>,
    budget: Budget<'a>,
    nodes: AtomicU64,
    start: Instant,
    next_progress: Duration,
}

impl<'a> Solver<'a> {
    pub fn new(resources: Resources<'a>, budget: Budget<'a>) -> Solver<'a> {
        let (nodes, start) = (AtomicU64::new(0), Instant::now());
        Solver { resources, budget, nodes, start, next_progress: PROGRESS_INTERVAL }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether `attacker` wins `position`, unless the budget runs out first.
    pub fn wins(&mut self, position: &Position, attacker: Player) -> Option<bool> {
        let verdict = Question { attacker, rules: self.resources.rules }.verdict(position);
        let mover_succeeds = verdict.or_else(|| Some(self.ask(position, attacker)?.is_some()))?;
        Some(mover_succeeds == (attacker == position.side_to_move()))
    }

    /// Solves `position` as if `moves` were its only moves, or all its moves if there are none.
    pub fn solve(&mut self, position: &Position, moves: &[Square]) -> Solution {
        let found = match position.outcome(self.resources.rules) {
            Some(outcome) => Some((Value::of(outcome, position.side_to_move()), None)),
            None if moves.is_empty() => {
                self.value(position).map(|(value, best)| (value, Some(best)))
            }
            None => self.best_of(position, moves).map(|(value, best)| (value, Some(best))),
        };
        let (value, best_move) = found.unzip();
        Solution {
            value,
            best_move: best_move.flatten(),
            nodes: self.nodes(),
            time: self.start.elapsed(),
        }
    }

    fn best_of(&mut self, position: &Position, moves: &[Square]) -> Option<(Value, Square)> {
        let mut best = None;
        for &square in moves {
            best = best.max(Some((-self.solve(&position.after(square), &[]).value?, square)));
            if let Some((Value::Win, _)) = best {
                break;
            }
        }
        best
    }

    /// Asks first whether the favourite wins, since a yes settles it.
    fn value(&mut self, position: &Position) -> Option<(Value, Square)> {
        let side = position.side_to_move();
        let Resources { network, rules, simd, .. } = self.resources;
        let mut evaluator = Evaluator::new(network, rules, simd);
        let mut score_after = |square: Square| {
            let next = position.after(square);
            if next.wins_at_once() { i32::MIN } else { -evaluator.evaluate_afresh(&next).score }
        };
        let (score, likely) =
            position.legal_moves().map(|square| (score_after(square), square)).max()?;
        let favourite = if score >= 0 { side } else { !side };
        let mut drawing_move = likely;
        for attacker in [favourite, !favourite] {
            match (attacker == side, self.ask(position, attacker)?) {
                (true, Some(square)) => return Some((Value::Win, square)),
                (false, None) => return Some((Value::Loss, likely)),
                (false, Some(square)) => drawing_move = square,
                (true, None) => {}
            }
        }
        Some((Value::Draw, drawing_move))
    }

    /// Every thread works on the question, and the first answer ends it.
    fn ask(&mut self, position: &Position, attacker: Player) -> Option<Option<Square>> {
        let Resources { table, guide, simd, rules, threads, .. } = self.resources;
        let (start, nodes, is_spent) = (self.start, &self.nodes, self.budget.is_spent);
        let question = Question { attacker, rules };
        let answer = OnceLock::new();
        let trails: Vec<Trail> = bytemuck::zeroed_vec(threads);
        let work = |thread: usize, on_poll: &mut dyn FnMut(u64)| {
            let poll = Box::new(|new: u64| {
                let total = nodes.fetch_add(new, Relaxed) + new;
                on_poll(total);
                answer.get().is_some() || is_spent(total)
            });
            let guide = Guide::on_path(guide, question, simd);
            let mut prover = Prover::new(Table(table), guide, &trails, thread, poll);
            if let Some(found) = prover.answer(position) {
                answer.get_or_init(|| found);
            }
        };
        thread::scope(|scope| {
            for thread in 1..threads {
                if let Err(error) =
                    thread::Builder::new().spawn_scoped(scope, move || work(thread, &mut |_| {}))
                {
                    log::warn!("solving with fewer threads: {error}");
                    break;
                }
            }
            work(0, &mut |total| {
                if start.elapsed() >= self.next_progress {
                    self.next_progress = start.elapsed() + PROGRESS_INTERVAL;
                    (self.budget.on_progress)(total, start.elapsed());
                }
            });
        });
        answer.into_inner()
    }
}
