//! Dives: small, one-sided proofs, made by plain depth-first search.
//!
//! Nearly all of a proof is made of these. The favourite tries only one move in each position, and
//! a rule of thumb finds it with few questions to the network. If that move fails, df-pn takes over.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::guide::{Estimate, Guide};
use super::proof_numbers::ProofNumbers;
use super::question::Options;
use super::table::Recent;
use crate::game::{Position, Square};

/// A dive starts where the mover's logit is below the first, and the disproof number below the second.
const GREATEST_LOGIT: f32 = -1.3;
const GREATEST_NUMBER: f32 = 600.0;
/// It gives up after about this many nodes.
const MOST_NODES: u64 = 500;
/// A move that is this cheap to prove ends the look for a better one.
const CHEAP_ENOUGH: f32 = 16.0;
/// Each move that was looked at in vain multiplies that by this.
const CHEAP_ENOUGH_GROWTH: f32 = 4.0;

pub(super) struct Dive<'a, 'b> {
    guide: &'a mut Guide<'b>,
    recent: &'a mut Recent,
    pub nodes: u64,
}

/// A move of the favourite's.
#[derive(Clone, Copy)]
struct Try {
    square: Square,
    replies: Options,
    price: i32,
}

impl<'a, 'b> Dive<'a, 'b> {
    #[inline(always)]
    pub fn suits(estimate: Estimate) -> bool {
        estimate.logit < GREATEST_LOGIT && estimate.numbers.disproof < GREATEST_NUMBER
    }

    pub fn new(guide: &'a mut Guide<'b>, recent: &'a mut Recent) -> Dive<'a, 'b> {
        Dive { guide, recent, nodes: 0 }
    }

    /// Whether it shows that the side to move fails. The guide must have entered `position`.
    #[inline(always)]
    pub fn refutes(&mut self, position: &Position, options: Options) -> bool {
        self.guide.evaluator.kernel().accelerate(
            #[inline(always)]
            move || self.refutes_every_move(position, options),
        )
    }

    #[inline(always)]
    fn refutes_every_move(&mut self, position: &Position, options: Options) -> bool {
        let mut next = *position;
        for board in position.playable() {
            for cell in options.cells(position, board) {
                self.nodes += 1;
                next.follow(position, Square::at(board, cell));
                let is_refuted = match self.guide.question.assess(&next) {
                    Break(succeeds) => succeeds,
                    Continue(options) => self.proves(position, &next, options),
                };
                if !is_refuted {
                    return false;
                }
            }
        }
        true
    }

    /// Whether it shows that the side to move succeeds.
    #[inline(always)]
    fn proves(&mut self, parent: &Position, position: &Position, options: Options) -> bool {
        let question = self.guide.question;
        let key = question.key(position);
        self.recent.prefetch(key);
        let (mut tries, mut next) = (ArrayVec::<Try, 81>::new(), *position);
        for board in position.playable() {
            for cell in options.cells(position, board) {
                let square = Square::at(board, cell);
                self.nodes += 1;
                next.follow(position, square);
                match question.assess(&next) {
                    Break(false) => return true,
                    Break(true) => {}
                    Continue(replies) => {
                        let price = price(position, &next, board, replies);
                        tries.push(Try { square, replies, price });
                    }
                }
            }
        }
        if let Some(numbers) = self.recent.probe(key).filter(|numbers| numbers.is_known()) {
            return numbers.proof == 0.0;
        }
        if self.nodes >= MOST_NODES {
            return false;
        }
        self.guide.enter(parent, position);
        let chosen = self.choose(position, &mut tries, &mut next);
        let is_proven = chosen.is_some_and(|replies| self.refutes(&next, replies));
        if is_proven {
            self.recent.store(key, ProofNumbers::PROVEN);
        }
        is_proven
    }

    /// Makes and enters a move that the network expects to work, in `next`, and returns its replies.
    #[inline(always)]
    fn choose(
        &mut self,
        position: &Position,
        tries: &mut ArrayVec<Try, 81>,
        next: &mut Position,
    ) -> Option<Options> {
        let (mut best, mut least, mut enough) = (None, f32::INFINITY, CHEAP_ENOUGH);
        while least >= enough
            && let Some(index) = (0..tries.len()).min_by_key(|&index| tries[index].price)
        {
            let tried = tries.swap_remove(index);
            next.follow(position, tried.square);
            self.guide.enter(position, next);
            let Estimate { numbers, logit, .. } = self.guide.judge(next, tried.replies);
            if logit < 0.0 && numbers.disproof < least {
                (best, least) = (Some(tried), numbers.disproof);
            }
            enough *= CHEAP_ENOUGH_GROWTH;
        }
        let Try { square, replies, .. } = best?;
        if next.last_move() != Some(square) {
            next.follow(position, square);
            self.guide.enter(position, next);
        }
        Some(replies)
    }
}

/// A guess at the size of the proof after a move in `board`, in sixteenths of a doubling.
#[inline(always)]
fn price(before: &Position, after: &Position, board: usize, replies: Options) -> i32 {
    let side = before.side_to_move();
    let wins_board = after.won(side).contains(board);
    let threatens_board = (after.threatened(side) & !before.threatened(side)).contains(board);
    let threatens_line = threatens_board & before.won(side).completing().contains(board);
    let offers_board = !(after.playable() & after.threatened(!side)).is_empty();
    // A float's exponent and first bits are a rough logarithm.
    let breadth = (f32::from(replies.count).to_bits() >> 19) as i32;
    breadth + 4 * i32::from(offers_board)
        - 26 * i32::from(wins_board)
        - 8 * i32::from(threatens_board)
        - 8 * i32::from(threatens_line)
        - 8 * i32::from(replies.is_under_threat())
}
