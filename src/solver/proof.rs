//! Depth-first proof-number search for one question: does the attacker win?

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::estimate::{Costs, LARGEST_COST};
use super::table::Table;
use crate::eval::Evaluator;
use crate::game::{Grid, Outcome, Player, Position, Rules, Square};

const POLL_INTERVAL: u64 = 2_048;
/// A move is kept until it looks this many times harder than the next, which saves coming back.
const PERSISTENCE: f32 = 2.0;
/// A move that another thread is in looks this many times harder, so threads spread out.
const CROWDING: f32 = 8.0;

/// The position that each thread is in, at each ply of the game.
pub(super) type Trail = [AtomicU64; 82];

/// One thread's search.
pub(super) struct Prover<'a> {
    pub attacker: Player,
    pub rules: Rules,
    pub table: Table<'a>,
    pub evaluator: Evaluator<'a>,
    pub trail: &'a Trail,
    pub other_trails: Vec<&'a Trail>,
    /// Takes the nodes since its last call, and says whether to give up.
    pub poll: &'a mut dyn FnMut(u64) -> bool,
    pub nodes: u64,
    pub nodes_polled: u64,
    pub stopped: bool,
}

struct Child {
    square: Square,
    key: u64,
    /// From the side of the player to move in the child.
    costs: Costs,
}

impl Prover<'_> {
    /// The move with which the side to move gets its way, if any. `None` if it was stopped first.
    pub fn answer(&mut self, position: &Position) -> Option<Option<Square>> {
        self.evaluator.refresh(position);
        let (costs, best) = self.search(position, Costs::UNLIMITED);
        (self.poll)(self.nodes - self.nodes_polled);
        costs.is_known().then_some(best.filter(|_| costs.prove == 0.0))
    }

    /// Works on `position` until it is known, or one of its costs reaches its limit.
    fn search(&mut self, position: &Position, limits: Costs) -> (Costs, Option<Square>) {
        let nodes_before = self.nodes;
        let mut children = ArrayVec::<Child, 81>::new();
        self.expand(position, &mut children);
        let (costs, best) = loop {
            let (costs, choice) = self.combine(position, &mut children);
            let Some((index, runner_up)) = choice else { break (costs, None) };
            let child = &mut children[index];
            if costs.is_known()
                || costs.prove >= limits.prove
                || costs.refute >= limits.refute
                || self.must_stop()
            {
                break (costs, Some(child.square));
            }

            let child_limits = Costs {
                prove: (limits.refute - costs.refute + child.costs.prove)
                    .max(child.costs.prove * 1.01),
                refute: limits.prove.min(runner_up * PERSISTENCE).max(child.costs.refute * 1.01),
            };
            let next = position.after(child.square);
            self.evaluator.advance(position, &next, child.square.board());
            self.trail[next.ply()].store(child.key, Relaxed);
            child.costs = self.search(&next, child_limits).0;
            self.trail[next.ply()].store(0, Relaxed);
        };
        self.table.store(self.key(position), costs, self.nodes - nodes_before);
        (costs, best)
    }

    /// Lists the moves worth trying. It stops at one that is known to work.
    #[inline(always)]
    fn expand(&mut self, position: &Position, children: &mut ArrayVec<Child, 81>) {
        let mut positions = ArrayVec::<Position, 81>::new();
        for board in position.playable() {
            let losing =
                if position.wins_at_once() { Grid::EMPTY } else { position.losing_cells(board) };
            for cell in position.empty_cells(board) & !losing {
                self.nodes += 1;
                let square = Square::at(board, cell);
                let next = position.after(square);
                match self.verdict(&next) {
                    Some(true) => {}
                    Some(false) => {
                        children.clear();
                        return children.push(Child { square, key: 0, costs: Costs::REFUTED });
                    }
                    None => {
                        let key = self.key(&next);
                        self.table.prefetch(key);
                        children.push(Child { square, key, costs: Costs::UNLIMITED });
                        positions.push(next);
                    }
                }
            }
        }
        for (child, next) in children.iter_mut().zip(&positions) {
            child.costs = self.table.probe(child.key).unwrap_or_else(|| {
                self.evaluator.advance(position, next, child.square.board());
                Costs::estimate(
                    next,
                    self.evaluator.evaluate(next),
                    next.side_to_move() == self.attacker,
                )
            });
            if child.costs.refute == 0.0 {
                return;
            }
        }
    }

    /// The position's costs, the child to work on, and what the next best child would cost.
    #[inline(always)]
    fn combine(
        &self,
        position: &Position,
        children: &mut [Child],
    ) -> (Costs, Option<(usize, f32)>) {
        let mut costs = Costs::REFUTED;
        let (mut best, mut least, mut runner_up) = (None, f32::INFINITY, f32::INFINITY);
        for (index, child) in children.iter_mut().enumerate() {
            let mut price = child.costs.refute;
            if !self.other_trails.is_empty() && !child.costs.is_known() {
                child.costs = self
                    .table
                    .probe(child.key)
                    .filter(|costs| costs.is_known())
                    .unwrap_or(child.costs);
                let is_crowded = self
                    .other_trails
                    .iter()
                    .any(|trail| trail[position.ply() + 1].load(Relaxed) == child.key);
                price = child.costs.refute * if is_crowded { CROWDING } else { 1.0 };
            }
            if price == 0.0 {
                return (Costs::PROVEN, Some((index, runner_up)));
            }
            costs.prove = costs.prove.min(child.costs.refute);
            costs.refute = (costs.refute + child.costs.prove).min(LARGEST_COST);
            runner_up = runner_up.min(price.max(least));
            if price < least {
                (best, least) = (Some(index), price);
            }
        }

        (costs, best.map(|index| (index, runner_up)))
    }

    /// Whether the side to move gets its way, if the rules alone say.
    #[inline(always)]
    fn verdict(&self, position: &Position) -> Option<bool> {
        let win = Outcome::Win(self.attacker);
        let attacker_wins = match position.settled_outcome(self.rules) {
            Some(outcome) => outcome == win,
            None if position.best_case(self.attacker, self.rules) != win => false,
            None if position.side_to_move() != self.attacker
                && position.can_end_all_danger(self.rules) =>
            {
                false
            }
            None => return None,
        };
        Some(attacker_wins == (position.side_to_move() == self.attacker))
    }

    /// The two questions have different answers, so they must not share entries.
    fn key(&self, position: &Position) -> u64 {
        let key = position.key();
        if self.attacker == Player::X { key } else { !key }
    }

    fn must_stop(&mut self) -> bool {
        if self.nodes - self.nodes_polled >= POLL_INTERVAL {
            self.stopped |= (self.poll)(self.nodes - self.nodes_polled);
            self.nodes_polled = self.nodes;
        }
        self.stopped
    }
}
