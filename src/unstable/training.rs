//! The network's insides, for `ninefold-train`.

pub use crate::container::{Container, Damage};
pub use crate::eval::PlayerOutput;
pub use crate::eval::features::{FEATURES, FREE_MOVE, Inputs, PHASES, active_features, features};
pub use crate::eval::file::{Kind, NetworkFile};
pub use crate::eval::weights::*;
use crate::eval::{Evaluator, NAT, SimdPath};
pub use crate::game::Pattern;
use crate::search::Purpose;
pub use crate::solver::guide::{Guide, GuideOutput};
pub use crate::solver::question::Question;
use crate::{
    Limits, Line, Network, NetworkError, OutOfMemory, Outcome, Position, Rules, Searcher, Symmetry,
};

/// Quantises `weights` as the engine does, refusing any that overflow.
pub fn network(weights: &Weights) -> Result<Network, NetworkError> {
    Network::from_weights(weights, Kind::Player)
}

/// Starts loading `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    crate::memory::prefetch(item);
}

/// A searcher that never loads the built-in network.
pub fn searcher(hash_megabytes: usize, network: Network) -> Result<Searcher, OutOfMemory> {
    Searcher::with_network(hash_megabytes, network)
}

/// Limits that finish the iteration during which `nodes` is passed, within reason.
pub fn soft_node_limit(nodes: u64) -> Limits {
    let (soft_nodes, purpose) = (Some(nodes), Purpose::Label);
    Limits { soft_nodes, purpose, ..Limits::nodes(nodes.saturating_mul(8)) }
}

/// A line's score in the network's own units. A proof is beyond ±15,000.
pub fn raw_score(line: &Line) -> i16 {
    line.score.pack()
}

/// What the integer network says of `position`, in its own units.
pub fn output(searcher: &Searcher, position: &Position) -> PlayerOutput {
    searcher.output(position)
}

/// The integer network's logit for each cell of the playable `board`.
pub fn policy(network: &Network, rules: Rules, position: &Position, board: usize) -> [f32; POLICY] {
    let mut evaluator = Evaluator::new(network, rules, SimdPath::fastest());
    evaluator.refresh(position);
    let logits = evaluator.policy(position, board);
    std::array::from_fn(|cell| logits[cell] as f32 / NAT as f32)
}

/// A bit for each cell that the search would try, unless the move is free.
pub fn cells_to_try(position: &Position) -> Option<u16> {
    let board = crate::eval::features::forced(position).0;
    (board != FREE_MOVE).then(|| position.safe_cells(board).bits())
}

/// Where `symmetry` takes a pattern.
pub fn turn_pattern(symmetry: Symmetry, pattern: Pattern) -> Pattern {
    symmetry.pattern(pattern)
}

/// Where it takes a board, or a cell of one.
pub fn turn_place(symmetry: Symmetry, place: usize) -> usize {
    symmetry.place(place)
}

/// The result, if the rules alone give it. The network is never asked about such a position.
pub fn settled_outcome(position: &Position, rules: Rules) -> Option<Outcome> {
    position.settled_outcome(rules)
}
