//! The evaluation cache, and the lazy accumulator updates that it allows.
//!
//! Each depth of a search visits most positions of the last one again, and a position that is
//! found in the cache and then pruned needs no accumulator at all.

use bytemuck::Zeroable;

use super::evaluator::{Change, Evaluator, PlayerOutput};
use super::simd::Kernel;
use crate::game::Position;

/// Small enough to stay in a core's own cache. Eight times as many slots made the search slower.
const SLOTS: usize = 1 << 13;

/// One thread's latest evaluations, of one network under one rule set.
#[derive(Zeroable)]
pub(crate) struct Cache([Slot; SLOTS]);

#[derive(Clone, Copy, Zeroable)]
#[repr(align(8))]
struct Slot {
    check: u32,
    score: i16,
    risk: i16,
}

impl Cache {
    #[inline(always)]
    fn get(&self, key: u64) -> Option<PlayerOutput> {
        let Slot { check, score, risk } = self.0[key as usize % SLOTS];
        (check == check_of(key)).then_some(PlayerOutput { score: score.into(), risk: risk.into() })
    }

    #[inline(always)]
    fn put(&mut self, key: u64, PlayerOutput { score, risk }: PlayerOutput) {
        let [score, risk] = [score, risk].map(|value| value.clamp(-32_000, 32_000) as i16);
        self.0[key as usize % SLOTS] = Slot { check: check_of(key), score, risk };
    }
}

/// It is never zero, as an empty slot's is.
#[inline(always)]
fn check_of(key: u64) -> u32 {
    (key >> 32) as u32 | 1
}

/// Evaluates the positions of a depth-first search.
pub(crate) struct CachedEvaluator<'a> {
    evaluator: Evaluator<'a>,
    cache: &'a mut Cache,
    /// The move into each ply of the current line.
    changes: [Change; 82],
    /// The last ply of that line whose accumulator is built.
    built: usize,
}

impl<'a> CachedEvaluator<'a> {
    pub fn new(evaluator: Evaluator<'a>, cache: &'a mut Cache) -> CachedEvaluator<'a> {
        CachedEvaluator { evaluator, cache, changes: [Change::NONE; 82], built: 0 }
    }

    pub fn evaluate_root(&mut self, root: &Position) -> PlayerOutput {
        self.built = root.ply();
        self.evaluator.evaluate_afresh(root)
    }

    /// `parent` is the root, or the last position that was evaluated at its ply.
    #[inline(always)]
    pub fn evaluate_child(
        &mut self,
        parent: &Position,
        child: &Position,
        board: usize,
    ) -> PlayerOutput {
        self.built = self.built.min(parent.ply());
        let change = Change::new(parent, child, board);
        self.changes[child.ply()] = change;
        self.evaluator.prefetch(child, change);
        if let Some(output) = self.cache.get(child.key()) {
            return output;
        }
        let output = self.at(child).evaluate(child);
        self.cache.put(child.key(), output);
        output
    }

    /// The evaluator, with the accumulator of `position` built. That is the root, or the last
    /// position that was evaluated at its ply.
    #[inline(always)]
    pub fn at(&mut self, position: &Position) -> &Evaluator<'a> {
        while self.built < position.ply() {
            self.built += 1;
            self.evaluator.apply(self.built, self.changes[self.built]);
        }
        &self.evaluator
    }

    pub fn kernel(&self) -> Kernel {
        self.evaluator.kernel()
    }
}
