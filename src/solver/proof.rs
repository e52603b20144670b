//! Depth-first proof-number search for one question: does the attacker win?

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::costs::{Costs, LARGEST_COST};
use super::guide::{Guide, Prospect};
use super::question::Question;
use super::table::{Recent, Table};
use crate::game::{Position, Square};

const POLL_INTERVAL: u64 = 2_048;
/// A move is kept until it looks this many times harder than the next, which saves coming back.
///
/// This and the next are for a mover who is likely to get their way, and for one who is not. All
/// the moves of the second must be refuted anyway, so their order matters little.
const PERSISTENCE: [f32; 2] = [1.6, 16.0];
/// A move that another thread is in looks this many times harder, so threads spread out.
const CROWDING: [f32; 2] = [1.2, 1_000.0];
/// A small position that took fewer nodes is not worth a place in the shared table.
const LEAST_SHARED_WORK: u64 = 24;

/// The position that each thread is in, at each ply of the game.
pub(super) type Trail = [AtomicU64; 82];

/// One thread's search.
pub(super) struct Prover<'a> {
    pub question: Question,
    pub table: Table<'a>,
    pub recent: Recent,
    /// The children of the position being expanded. In each frame, they would overflow a small stack.
    pub positions: ArrayVec<Position, 81>,
    pub guide: Guide<'a>,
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
    /// Known if the guide gave the costs.
    prospect: Option<Prospect>,
}

impl Prover<'_> {
    /// The move with which the side to move gets its way, if any. `None` if it was stopped first.
    pub fn answer(&mut self, position: &Position) -> Option<Option<Square>> {
        let (costs, best) = self.search(position, None, Costs::UNLIMITED);
        (self.poll)(self.nodes - self.nodes_polled);
        costs.is_known().then_some(best.filter(|_| costs.prove == 0.0))
    }

    /// Works on `position` until it is known, or one of its costs reaches its limit.
    #[inline(always)]
    fn search(
        &mut self,
        position: &Position,
        prospect: Option<Prospect>,
        limits: Costs,
    ) -> (Costs, Option<Square>) {
        self.guide.evaluator.kernel().accelerate(
            #[inline(always)]
            move || self.work_on(position, prospect, limits),
        )
    }

    #[inline(always)]
    fn work_on(
        &mut self,
        position: &Position,
        prospect: Option<Prospect>,
        limits: Costs,
    ) -> (Costs, Option<Square>) {
        let nodes_before = self.nodes;
        // A position that is come back to has proved larger than it looked.
        let prospect =
            prospect.unwrap_or_else(|| Prospect { is_large: true, ..self.guide.judge(position) });
        let mut children = ArrayVec::<Child, 81>::new();
        self.expand(position, prospect, &mut children);
        let (costs, best) = loop {
            let (costs, choice) = self.combine(position, prospect, &mut children);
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
                refute: limits
                    .prove
                    .min(runner_up * PERSISTENCE[usize::from(prospect.is_underdog)])
                    .max(child.costs.refute * 1.01),
            };
            let next = position.after(child.square);
            self.guide.enter(position, &next);
            self.trail[next.ply()].store(child.key, Relaxed);
            child.costs = self.search(&next, child.prospect.take(), child_limits).0;
            self.trail[next.ply()].store(0, Relaxed);
        };
        let (key, work) = (self.question.key(position), self.nodes - nodes_before);
        self.recent.store(key, costs);
        if prospect.is_large || work >= LEAST_SHARED_WORK {
            self.table.store(key, costs, work);
        }
        (costs, best)
    }

    /// Lists the moves worth trying, or just one if it is known to work.
    #[inline(always)]
    fn expand(
        &mut self,
        position: &Position,
        prospect: Prospect,
        children: &mut ArrayVec<Child, 81>,
    ) {
        if let Some(square) = self.find_children(position, prospect.is_large, children) {
            children.clear();
            return children.push(Child { square, key: 0, costs: Costs::REFUTED, prospect: None });
        }
        let inherited = prospect.inherited_by(children.len());
        for (child, next) in children.iter_mut().zip(&self.positions) {
            if child.costs == Costs::UNLIMITED {
                let prospect = match inherited {
                    Some(prospect) => prospect,
                    None => {
                        self.guide.enter(position, next);
                        self.guide.judge(next)
                    }
                };
                (child.costs, child.prospect) = (prospect.costs, Some(prospect));
            }
        }
    }

    /// Lists the undecided children, with any costs that the tables have. It stops at a move that
    /// is known to work, and returns that.
    #[inline(always)]
    fn find_children(
        &mut self,
        position: &Position,
        is_large: bool,
        children: &mut ArrayVec<Child, 81>,
    ) -> Option<Square> {
        let positions = &mut self.positions;
        positions.clear();
        for square in self.question.moves(position) {
            self.nodes += 1;
            // It is made in place, since copying a position just after writing to it stalls.
            positions.push(*position);
            let next = &mut positions[children.len()];
            next.follow(position, square);
            match self.question.verdict(next) {
                Some(false) => return Some(square),
                Some(true) => positions.truncate(children.len()),
                None => {
                    let key = self.question.key(next);
                    self.recent.prefetch(key);
                    if is_large {
                        self.table.prefetch(key);
                    }
                    children.push(Child { square, key, costs: Costs::UNLIMITED, prospect: None });
                }
            }
        }
        for child in children {
            let shared = || self.table.probe(is_large.then_some(child.key)?);
            child.costs = self.recent.probe(child.key).or_else(shared).unwrap_or(Costs::UNLIMITED);
            if child.costs.refute == 0.0 {
                return Some(child.square);
            }
        }
        None
    }

    /// The position's costs, the child to work on, and what the next best child would cost.
    ///
    /// In a large position, it heeds what other threads are doing and have done.
    #[inline(always)]
    fn combine(
        &self,
        position: &Position,
        prospect: Prospect,
        children: &mut [Child],
    ) -> (Costs, Option<(usize, f32)>) {
        let mut costs = Costs::REFUTED;
        let heeds_others = prospect.is_large && !self.other_trails.is_empty();
        let crowding = CROWDING[usize::from(prospect.is_underdog)];
        let (mut best, mut least, mut runner_up) = (None, f32::INFINITY, f32::INFINITY);
        for (index, child) in children.iter_mut().enumerate() {
            let mut price = child.costs.refute;
            if heeds_others && !child.costs.is_known() {
                child.costs = self
                    .table
                    .probe(child.key)
                    .filter(|costs| costs.is_known())
                    .unwrap_or(child.costs);
                let is_crowded = self
                    .other_trails
                    .iter()
                    .any(|trail| trail[position.ply() + 1].load(Relaxed) == child.key);
                price = child.costs.refute * if is_crowded { crowding } else { 1.0 };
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

    fn must_stop(&mut self) -> bool {
        if self.nodes - self.nodes_polled >= POLL_INTERVAL {
            self.stopped |= (self.poll)(self.nodes - self.nodes_polled);
            self.nodes_polled = self.nodes;
        }
        self.stopped
    }
}
