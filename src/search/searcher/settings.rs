//! The options in force, and what follows from them.

use crate::eval::{Evaluator, Network, PlayerOutput, SimdPath};
use crate::game::{Position, Rules};
use crate::openings::OpeningTree;
use crate::search::contempt::{Contempt, DEFAULT_CONTEMPT};
use crate::search::levels::{FULL_STRENGTH, Level, Strength};
use crate::search::limits::{Limits, Purpose};
use crate::search::node::Node;
use crate::search::score::Score;

#[derive(Clone)]
pub(super) struct Settings {
    pub network: Network,
    pub rules: Rules,
    pub lines: usize,
    pub distinct_moves: bool,
    pub simd: SimdPath,
    pub strength: Strength,
    pub contempt: u8,
    pub own_book: bool,
    pub opening_tree: Option<OpeningTree>,
    /// The seed that the user fixed, if any.
    pub seed: Option<u64>,
}

impl Settings {
    pub fn new(network: Network) -> Settings {
        Settings {
            network,
            rules: Rules::default(),
            lines: 1,
            distinct_moves: false,
            simd: SimdPath::fastest(),
            strength: Strength::Level(FULL_STRENGTH),
            contempt: DEFAULT_CONTEMPT,
            own_book: true,
            opening_tree: None,
            seed: None,
        }
    }

    /// Whether a search with `limits` plays a game at full strength, as opposed to analysing.
    fn plays(&self, limits: &Limits) -> bool {
        limits.is_timed() && self.lines == 1 && self.strength.is_full()
    }

    /// The level that chooses the move, if one does.
    pub fn level(&self, position: &Position, limits: &Limits, seed: u64) -> Option<Level> {
        let is_analysis = limits.purpose == Purpose::Analysis || limits.mate.is_some();
        self.strength.level(position, self.rules, seed).filter(|_| !is_analysis)
    }

    /// The tree to play from. A search that also has a limit on its size was asked to search.
    pub fn book(&self, limits: &Limits) -> Option<OpeningTree> {
        let is_sized = limits.depth.is_some() || limits.nodes.is_some() || limits.mate.is_some();
        (self.own_book && self.plays(limits) && !is_sized)
            .then(|| OpeningTree::for_rules(self.opening_tree.as_ref(), self.rules))
    }

    pub fn contempt(&self, position: &Position, limits: &Limits) -> Contempt {
        let applies = self.plays(limits) && self.rules == Rules::Standard;
        Contempt::of(!position.side_to_move(), if applies { self.contempt } else { 0 })
    }

    /// The static evaluation, within what the rules make certain.
    pub fn static_score(&self, position: &Position) -> Score {
        Node::new(*position, self.rules).bounded(Score::guess(self.output(position).score))
    }

    pub fn output(&self, position: &Position) -> PlayerOutput {
        Evaluator::new(&self.network, self.rules, self.simd).evaluate_afresh(position)
    }
}
