//! Evaluating the positions along a line of play, each from its parent's accumulator.

use super::features::{self, Inputs};
use super::layers::{Accumulator, DOUBLING, Head, OUTPUT_SHIFT, POLICY_SHIFT, Row, Tables};
use super::lines::line_features;
use super::network::Network;
use super::simd::{Kernel, SimdPath, Update};
use super::weights::{L1, OUTPUTS, SCORE_PER_LOGIT, WIDTH};
use crate::game::{BigBoard, Pattern, Player, Position, Rules};
use crate::memory;

const LANES_PER_CACHE_LINE: usize = 32;

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerOutput {
    /// The score for the side to move.
    pub score: i32,
    /// One time in ten, a short search finds the score to be at least this much lower.
    pub risk: i32,
}

/// What a move does to one board's pattern, as the new side to move sees it, and what it leaves.
#[derive(Clone, Copy)]
pub(super) struct Change {
    board: u8,
    before: Pattern,
    after: Pattern,
    side_to_move: Player,
    big_board: BigBoard,
}

impl Change {
    pub const NONE: Change = Change {
        board: 0,
        before: Pattern::EMPTY,
        after: Pattern::EMPTY,
        side_to_move: Player::X,
        big_board: BigBoard::BLANK,
    };

    #[inline(always)]
    pub fn new(parent: &Position, child: &Position, board: usize) -> Change {
        let (side_to_move, big_board) = (child.side_to_move(), child.big_board());
        let seen = |position: &Position| position.pattern(board).seen_by(side_to_move);
        let (before, after) = (seen(parent), seen(child));
        Change { board: board as u8, before, after, side_to_move, big_board }
    }
}

/// One accumulator for each ply that a game can have.
pub(crate) struct Evaluator<'a> {
    tables: &'a Tables,
    head: &'a Head,
    kernel: Kernel,
    accumulators: [Accumulator; 82],
    /// The line features that each has in it: those of the side to move, and then the opponent's.
    lines: [[u64; 2]; 82],
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, rules: Rules, path: SimdPath) -> Evaluator<'a> {
        let tables = network.tables(rules);
        Evaluator {
            tables,
            head: &tables.heads[rules as usize],
            kernel: Kernel::new(path),
            accumulators: [[Row([0; WIDTH]); 2]; 82],
            lines: [[0; 2]; 82],
        }
    }

    /// Builds the accumulator of `position` from nothing.
    pub fn refresh(&mut self, position: &Position) {
        let inputs = Inputs::new(position, 0);
        self.accumulators[position.ply()] = Player::BOTH.map(|viewer| {
            let mut sum = Row([0; WIDTH]);
            for (rows, pattern) in self.tables.boards.iter().zip(inputs.patterns) {
                sum.add(&rows[pattern.seen_by(viewer).index()]);
            }
            sum
        });
        self.update_lines(position.ply(), [0; 2], position.big_board(), position.side_to_move());
    }

    /// Builds the accumulator of `child`, which differs from `parent` by a move in `board`.
    #[inline(always)]
    pub fn advance(&mut self, parent: &Position, child: &Position, board: usize) {
        self.apply(child.ply(), Change::new(parent, child, board));
    }

    /// Builds the accumulator of `ply` from the one before.
    #[inline(always)]
    pub(super) fn apply(&mut self, ply: usize, change: Change) {
        let Change { board, before, after, side_to_move, big_board } = change;
        let (earlier, later) = self.accumulators.split_at_mut(ply);
        let update = Update { rows: &self.tables.boards[usize::from(board)], before, after };
        self.kernel.update(&earlier[ply - 1], update, &mut later[0]);
        let [movers, waiters] = self.lines[ply - 1];
        self.update_lines(ply, [waiters, movers], big_board, side_to_move);
    }

    /// Brings the accumulator of `ply` from the `old` line features to those of `boards`.
    #[inline(always)]
    fn update_lines(&mut self, ply: usize, old: [u64; 2], boards: BigBoard, side_to_move: Player) {
        if !self.tables.has_lines {
            return;
        }
        let new = [line_features(boards, side_to_move), line_features(boards, !side_to_move)];
        self.lines[ply] = new;
        let mut changed = [old[0] ^ new[0], old[1] ^ new[1]];
        // One loop for both players, since each loop's end is mispredicted.
        while changed[0] | changed[1] != 0 {
            let owner = usize::from(changed[0] == 0);
            let feature = changed[owner].trailing_zeros() as usize % 64;
            changed[owner] &= changed[owner] - 1;
            let rows = &self.tables.lines[feature][(new[owner] >> feature & 1) as usize];
            for (half, sum) in self.accumulators[ply].iter_mut().enumerate() {
                sum.add(&rows[half ^ owner]);
            }
        }
    }

    /// Starts to load the rows that evaluating `position` will read, so that their misses overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position, Change { board, after, .. }: Change) {
        let rows = &self.tables.boards[usize::from(board)];
        let [own, other] = Player::BOTH.map(|viewer| &rows[after.seen_by(viewer).index()]);
        let [first, second] = &self.tables.forced[features::forced(position).1.index()];
        for row in [own, other, first, second] {
            row.0.iter().step_by(LANES_PER_CACHE_LINE).for_each(memory::prefetch);
        }
    }

    /// The position's accumulator must be built.
    #[inline(always)]
    pub fn evaluate(&self, position: &Position) -> PlayerOutput {
        let [score, log_risk] = self.propagate(position, features::forced(position), self.head);
        PlayerOutput { score, risk: power_of_two(log_risk) }
    }

    /// Evaluates a position that follows from none that has been built.
    pub fn evaluate_afresh(&mut self, position: &Position) -> PlayerOutput {
        self.refresh(position);
        self.evaluate(position)
    }

    /// The outputs as the trainer knows them, for a network whose heads are not rule sets.
    #[inline(always)]
    pub fn outputs(&self, position: &Position, head: usize) -> [f32; OUTPUTS] {
        let [first, second] =
            self.propagate(position, features::forced(position), &self.tables.heads[head]);
        [first as f32 * (1.0 / SCORE_PER_LOGIT), second as f32 / DOUBLING as f32]
    }

    /// The score if the side to move had to play in the open `board`.
    #[inline(always)]
    pub fn score_in(&self, position: &Position, board: usize) -> i32 {
        self.propagate(position, features::forced_to(position, board), self.head)[0]
    }

    /// The logit of each cell's chance of being the best in the open `board`, and then padding.
    #[inline(always)]
    pub fn policy(&self, position: &Position, board: usize) -> [i32; L1] {
        let mut sums = self.kernel.policy(
            &self.accumulators[position.ply()],
            &self.tables.forced[features::forced_to(position, board).1.index()],
            &self.head.stacks[features::phase(position)].buckets[board],
        );
        sums.iter_mut().for_each(|sum| *sum >>= POLICY_SHIFT);
        sums
    }

    #[inline(always)]
    fn propagate(
        &self,
        position: &Position,
        (forced, pattern): (usize, Pattern),
        head: &Head,
    ) -> [i32; OUTPUTS] {
        let stack = &head.stacks[features::phase(position)];
        let sums = self.kernel.propagate(
            &self.accumulators[position.ply()],
            &self.tables.forced[pattern.index()],
            &stack.buckets[forced],
            &stack.l2,
        );
        std::array::from_fn(|index| (sums[index] + stack.l2.output_bias[index]) >> OUTPUT_SHIFT)
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }
}

/// From 1 to about 1,000: exact at whole doublings, and linear between them.
#[inline(always)]
fn power_of_two(exponent: i32) -> i32 {
    let exponent = exponent.clamp(0, 10 * DOUBLING);
    ((DOUBLING + exponent % DOUBLING) << (exponent / DOUBLING)) / DOUBLING
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::seeded(48))]

        #[test]
        fn every_path_updates_to_what_the_portable_one_recomputes(game in testing::game()) {
            let network = Network::default();
            for &rules in Rules::ALL {
                for path in SimdPath::supported() {
                    let mut incremental = Evaluator::new(&network, rules, path);
                    let mut fresh = Evaluator::new(&network, rules, SimdPath::Portable);
                    incremental.refresh(&game[0]);
                    for (parent, child) in game.iter().zip(&game[1..]) {
                        incremental.advance(parent, child, child.last_move().unwrap().board());
                        fresh.refresh(child);
                        let ply = child.ply();
                        prop_assert_eq!(incremental.accumulators[ply], fresh.accumulators[ply]);
                        prop_assert_eq!(incremental.evaluate(child), fresh.evaluate(child));
                        for board in child.playable() {
                            prop_assert_eq!(incremental.policy(child, board), fresh.policy(child, board));
                        }
                    }
                }
            }
        }
    }
}
