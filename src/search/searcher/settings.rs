//! The options in force, and what follows from them.

use crate::eval::{Evaluator, Forecast, Network, SimdPath};
use crate::game::{Position, Rules};
use crate::search::contempt::{Contempt, DEFAULT_CONTEMPT};
use crate::search::levels::FULL_STRENGTH;
use crate::search::limits::Limits;
use crate::search::node::Node;
use crate::search::score::Score;

pub(super) struct Settings {
    pub network: Network,
    pub rules: Rules,
    pub lines: usize,
    pub simd: SimdPath,
    pub level: u8,
    pub contempt: u8,
    pub own_book: bool,
    /// The seed that the user fixed, if any.
    pub seed: Option<u64>,
}

impl Settings {
    pub fn new(network: Network) -> Settings {
        Settings {
            network,
            rules: Rules::default(),
            lines: 1,
            simd: SimdPath::fastest(),
            level: FULL_STRENGTH,
            contempt: DEFAULT_CONTEMPT,
            own_book: true,
            seed: None,
        }
    }

    /// Whether a search with `limits` plays a game at full strength, as opposed to analysing.
    pub fn plays(&self, limits: &Limits) -> bool {
        limits.is_timed() && self.lines == 1 && self.level >= FULL_STRENGTH
    }

    /// A search that also has a limit on its size was asked to search.
    pub fn uses_book(&self, limits: &Limits) -> bool {
        let is_sized = limits.depth.is_some() || limits.nodes.is_some() || limits.mate.is_some();
        self.own_book && self.plays(limits) && !is_sized
    }

    pub fn contempt(&self, position: &Position, limits: &Limits) -> Contempt {
        let applies = self.plays(limits) && self.rules == Rules::Standard;
        Contempt::of(!position.side_to_move(), if applies { self.contempt } else { 0 })
    }

    /// The static evaluation, within what the rules make certain.
    pub fn static_score(&self, position: &Position) -> Score {
        Node::new(*position, self.rules).bounded(Score::guess(self.forecast(position).score))
    }

    pub fn forecast(&self, position: &Position) -> Forecast {
        Evaluator::new(&self.network, self.rules, self.simd).evaluate_afresh(position)
    }
}
