//! From yes-or-no proofs to the value of a position and of its moves.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use super::dfpn::{Prover, Trail};
use super::guide::{Guide, Source};
use super::question::Question;
use super::table::{Recent, Table};
use super::value::Value;
use crate::eval::{Evaluator, Network, SimdPath};
use crate::game::{Player, Position, Rules, Square};
use crate::hash_table::HashTable;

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
    /// Called every few hundred nodes, with the count so far.
    pub on_poll: &'a mut dyn FnMut(u64),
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
    recent: &'a mut Recent,
}

impl<'a> Solver<'a> {
    pub fn new(resources: Resources<'a>, recent: &'a mut Recent, budget: Budget<'a>) -> Solver<'a> {
        let (nodes, start) = (AtomicU64::new(0), Instant::now());
        Solver { resources, budget, nodes, start, recent }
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
        let (score, likely) = *self.ranked_moves(position).first()?;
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

    /// A move that keeps `value`, which must be the position's. There is none if the game is over
    /// or the budget runs out.
    pub fn move_that_keeps(&mut self, position: &Position, value: Value) -> Option<Square> {
        let side = position.side_to_move();
        let mut moves = self.ranked_moves(position).into_iter().map(|(_, square)| square);
        match value {
            Value::Loss => moves.next(),
            Value::Win if position.is_over() => None,
            Value::Win => position.winning_move().or_else(|| self.ask(position, side)?),
            Value::Draw => moves
                .map_while(|square| Some((square, self.wins(&position.after(square), !side)?)))
                .find_map(|(square, loses)| (!loses).then_some(square)),
        }
    }

    /// Play that keeps `value` at every move, to the end of the game or of the budget.
    pub fn line(&mut self, mut position: Position, mut value: Value) -> Vec<Square> {
        let mut line = Vec::new();
        while let Some(square) = self.move_that_keeps(&position, value) {
            line.push(square);
            (position, value) = (position.after(square), -value);
        }
        line
    }

    /// The legal moves with the network's scores, best first.
    fn ranked_moves(&self, position: &Position) -> Vec<(i32, Square)> {
        let Resources { network, rules, simd, .. } = self.resources;
        let mut evaluator = Evaluator::new(network, rules, simd);
        let mut score_after = |square: Square| {
            let next = position.after(square);
            if next.wins_at_once() { i32::MIN } else { -evaluator.evaluate_afresh(&next).score }
        };
        let mut moves =
            Vec::from_iter(position.legal_moves().map(|square| (score_after(square), square)));
        moves.sort_by(|left, right| right.cmp(left));
        moves
    }

    /// The move with which the side to move wins, as `attacker`, or else avoids losing, if it has
    /// one. Every thread works on the question, and the first answer ends it.
    pub fn ask(&mut self, position: &Position, attacker: Player) -> Option<Option<Square>> {
        let Resources { table, guide, simd, rules, threads, .. } = self.resources;
        let (nodes, is_spent) = (&self.nodes, self.budget.is_spent);
        let question = Question { attacker, rules };
        let answer = OnceLock::new();
        let trails: Vec<Trail> = bytemuck::zeroed_vec(threads);
        let work = |thread: usize, recent: &mut Recent, on_poll: &mut dyn FnMut(u64)| {
            let poll = Box::new(|new: u64| {
                let total = nodes.fetch_add(new, Relaxed) + new;
                on_poll(total);
                answer.get().is_some() || is_spent(total)
            });
            let guide = Guide::on_path(guide, question, simd);
            let mut prover = Prover::new(Table(table), recent, guide, &trails, thread, poll);
            if let Some(found) = prover.answer(position) {
                answer.get_or_init(|| found);
            }
        };
        thread::scope(|scope| {
            for thread in 1..threads {
                if let Err(error) = thread::Builder::new()
                    .spawn_scoped(scope, move || work(thread, &mut Recent::new(), &mut |_| {}))
                {
                    log::warn!("solving with fewer threads: {error}");
                    break;
                }
            }
            work(0, self.recent, self.budget.on_poll);
        });
        answer.into_inner()
    }
}
