//! Depth-first proof-number search (df-pn) for one question: does the attacker win?

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::dive::Dive;
use super::guide::{Estimate, Guide};
use super::proof_numbers::{LARGEST_NUMBER, ProofNumbers};
use super::question::Options;
use super::table::{Recent, Table};
use crate::game::{Position, Square};

const POLL_INTERVAL: u64 = 256;
/// The 1 + ε trick: a child is kept until its number is this many times the next best's.
///
/// The first is for a mover who is likely to succeed. The second is for one who is not: all
/// their moves must be disproved anyway, so the order matters less.
const ONE_PLUS_EPSILON: [f32; 2] = [1.1, 3.0];
/// A child that another thread is in has its number multiplied by this, so threads spread out.
const VIRTUAL_LOSS: [f32; 2] = [1.2, 1_000.0];
/// A small position that took fewer nodes is not worth a place in the shared table.
const LEAST_SHARED_WORK: u64 = 24;

/// The position that each thread is in, at each ply of the game.
pub(super) type Trail = [AtomicU64; 82];

/// One thread's search.
pub(super) struct Prover<'a> {
    table: Table<'a>,
    recent: &'a mut Recent,
    /// The children of the position being expanded. In each frame, they would overflow a small stack.
    positions: ArrayVec<Position, 81>,
    guide: Guide<'a>,
    trail: &'a Trail,
    other_trails: Vec<&'a Trail>,
    poll: Poll<'a>,
    pub nodes: u64,
    nodes_polled: u64,
    /// It gives up once `nodes` is this many.
    pub node_limit: u64,
}

/// Takes the nodes since its last call, and says whether to give up.
pub(super) type Poll<'a> = Box<dyn FnMut(u64) -> bool + 'a>;

struct Child {
    square: Square,
    key: u64,
    options: Options,
    /// From the side of the player to move in the child.
    numbers: ProofNumbers,
    /// Known if the guide gave the numbers.
    estimate: Option<Estimate>,
}

impl<'a> Prover<'a> {
    /// The prover whose trail is `trails[thread]`.
    pub fn new(
        table: Table<'a>,
        recent: &'a mut Recent,
        guide: Guide<'a>,
        trails: &'a [Trail],
        thread: usize,
        mut poll: Poll<'a>,
    ) -> Prover<'a> {
        Prover {
            table,
            recent,
            positions: ArrayVec::new(),
            guide,
            trail: &trails[thread],
            other_trails: trails[..thread].iter().chain(&trails[thread + 1..]).collect(),
            node_limit: if poll(0) { 0 } else { u64::MAX },
            poll,
            nodes: 0,
            nodes_polled: 0,
        }
    }

    /// The moves that the rules do not refute, each with the numbers of the position after it.
    #[cfg(feature = "unstable")]
    pub fn children(&mut self, position: &Position) -> Vec<(Square, ProofNumbers)> {
        self.guide.start_at(position);
        let mut children = ArrayVec::new();
        let options = self.guide.question.options(position);
        let estimate = Estimate { is_large: true, ..self.guide.judge(position, options) };
        self.expand(position, options, estimate, &mut children);
        children.iter().map(|child| (child.square, child.numbers)).collect()
    }

    /// The move with which the side to move succeeds, if any. `None` if it was stopped first.
    pub fn answer(&mut self, position: &Position) -> Option<Option<Square>> {
        self.guide.start_at(position);
        let (numbers, best) = self.search(
            position,
            self.guide.question.options(position),
            None,
            ProofNumbers::UNLIMITED,
        );
        (self.poll)(self.nodes - self.nodes_polled);
        numbers.is_known().then_some(best.filter(|_| numbers.proof == 0.0))
    }

    /// Works on `position` until it is known, or one of its numbers reaches its threshold.
    #[inline(always)]
    fn search(
        &mut self,
        position: &Position,
        options: Options,
        estimate: Option<Estimate>,
        thresholds: ProofNumbers,
    ) -> (ProofNumbers, Option<Square>) {
        self.guide.evaluator.kernel().accelerate(
            #[inline(always)]
            move || self.work_on(position, options, estimate, thresholds),
        )
    }

    #[inline(always)]
    fn work_on(
        &mut self,
        position: &Position,
        options: Options,
        estimate: Option<Estimate>,
        thresholds: ProofNumbers,
    ) -> (ProofNumbers, Option<Square>) {
        let nodes_before = self.nodes;
        // A revisited node has no estimate. It outgrew its first one, so it goes in the shared table.
        let estimate = estimate
            .unwrap_or_else(|| Estimate { is_large: true, ..self.guide.judge(position, options) });
        let mut children = ArrayVec::<Child, 81>::new();
        self.expand(position, options, estimate, &mut children);
        let (numbers, best) = loop {
            let (numbers, choice) = self.combine(position, estimate, &mut children);
            let Some((index, runner_up)) = choice else { break (numbers, None) };
            let child = &mut children[index];
            if numbers.is_known()
                || numbers.proof >= thresholds.proof
                || numbers.disproof >= thresholds.disproof
                || self.must_stop()
            {
                break (numbers, Some(child.square));
            }

            let child_thresholds = ProofNumbers {
                proof: (thresholds.disproof - numbers.disproof + child.numbers.proof)
                    .max(child.numbers.proof * 1.01),
                disproof: thresholds
                    .proof
                    .min(runner_up * ONE_PLUS_EPSILON[usize::from(estimate.is_underdog())])
                    .max(child.numbers.disproof * 1.01),
            };
            child.numbers = self.descend(position, child, child_thresholds);
        };
        let (key, work) = (self.guide.question.key(position), self.nodes - nodes_before);
        self.recent.store(key, numbers);
        if estimate.is_large || work >= LEAST_SHARED_WORK {
            self.table.store(key, numbers, work);
        }
        (numbers, best)
    }

    /// Works on `child`, with a dive first if it is new and looks easy, and returns its numbers.
    #[inline(always)]
    fn descend(
        &mut self,
        position: &Position,
        child: &mut Child,
        thresholds: ProofNumbers,
    ) -> ProofNumbers {
        let (next, estimate) = (position.after(child.square), child.estimate.take());
        self.guide.enter(position, &next);
        if estimate.is_some_and(Dive::suits) {
            let mut dive = Dive::new(&mut self.guide, self.recent);
            let is_refuted = dive.refutes(&next, child.options);
            self.nodes += dive.nodes;
            if is_refuted {
                return ProofNumbers::DISPROVEN;
            }
        }
        self.trail[next.ply()].store(child.key, Relaxed);
        let (numbers, _) = self.search(&next, child.options, estimate, thresholds);
        self.trail[next.ply()].store(0, Relaxed);
        numbers
    }

    /// Lists the moves worth trying, or just one if it is known to work.
    #[inline(always)]
    fn expand(
        &mut self,
        position: &Position,
        options: Options,
        estimate: Estimate,
        children: &mut ArrayVec<Child, 81>,
    ) {
        if let Some(square) = self.find_children(position, options, estimate.is_large, children) {
            children.clear();
            return children.push(Child {
                square,
                key: 0,
                options,
                numbers: ProofNumbers::DISPROVEN,
                estimate: None,
            });
        }
        for (child, next) in children.iter_mut().zip(&self.positions) {
            if child.numbers == ProofNumbers::UNLIMITED {
                self.guide.enter(position, next);
                let judged = self.guide.judge(next, child.options);
                (child.numbers, child.estimate) = (judged.numbers, Some(judged));
            }
        }
    }

    /// Lists the undecided children, with any numbers that the tables have. It stops at a move that
    /// is known to work, and returns that.
    #[inline(always)]
    fn find_children(
        &mut self,
        position: &Position,
        options: Options,
        is_large: bool,
        children: &mut ArrayVec<Child, 81>,
    ) -> Option<Square> {
        let (question, positions) = (self.guide.question, &mut self.positions);
        positions.clear();
        for board in position.playable() {
            for cell in options.cells(position, board) {
                let square = Square::at(board, cell);
                self.nodes += 1;
                // It is made in place, since copying a position just after writing to it stalls.
                positions.push(*position);
                let next = &mut positions[children.len()];
                next.follow(position, square);
                match question.assess(next) {
                    Break(false) => return Some(square),
                    Break(true) => positions.truncate(children.len()),
                    Continue(options) => {
                        let (key, numbers) = (question.key(next), ProofNumbers::UNLIMITED);
                        self.recent.prefetch(key);
                        if is_large {
                            self.table.prefetch(key);
                        }
                        children.push(Child { square, key, options, numbers, estimate: None });
                    }
                }
            }
        }
        for child in children {
            let shared = || self.table.probe(is_large.then_some(child.key)?);
            child.numbers =
                self.recent.probe(child.key).or_else(shared).unwrap_or(ProofNumbers::UNLIMITED);
            if child.numbers.disproof == 0.0 {
                return Some(child.square);
            }
        }
        None
    }

    /// The position's numbers, the child to work on, and what the next best child would cost.
    ///
    /// In a large position, it heeds what other threads are doing and have done.
    #[inline(always)]
    fn combine(
        &self,
        position: &Position,
        estimate: Estimate,
        children: &mut [Child],
    ) -> (ProofNumbers, Option<(usize, f32)>) {
        let mut numbers = ProofNumbers::DISPROVEN;
        let heeds_others = estimate.is_large && !self.other_trails.is_empty();
        let virtual_loss = VIRTUAL_LOSS[usize::from(estimate.is_underdog())];
        let (mut best, mut least, mut runner_up) = (None, f32::INFINITY, f32::INFINITY);
        for (index, child) in children.iter_mut().enumerate() {
            let mut price = child.numbers.disproof;
            if heeds_others && !child.numbers.is_known() {
                child.numbers = self
                    .table
                    .probe(child.key)
                    .filter(|numbers| numbers.is_known())
                    .unwrap_or(child.numbers);
                let is_crowded = self
                    .other_trails
                    .iter()
                    .any(|trail| trail[position.ply() + 1].load(Relaxed) == child.key);
                price = child.numbers.disproof * if is_crowded { virtual_loss } else { 1.0 };
            }
            if price == 0.0 {
                return (ProofNumbers::PROVEN, Some((index, runner_up)));
            }
            numbers.proof = numbers.proof.min(child.numbers.disproof);
            numbers.disproof = (numbers.disproof + child.numbers.proof).min(LARGEST_NUMBER);
            runner_up = runner_up.min(price.max(least));
            if price < least {
                (best, least) = (Some(index), price);
            }
        }
        (numbers, best.map(|index| (index, runner_up)))
    }

    fn must_stop(&mut self) -> bool {
        if self.nodes - self.nodes_polled >= POLL_INTERVAL {
            if (self.poll)(self.nodes - self.nodes_polled) {
                self.node_limit = 0;
            }
            self.nodes_polled = self.nodes;
        }
        self.nodes >= self.node_limit
    }
}
