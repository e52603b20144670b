//! Finding the best move. `docs/search.md` gives the overview.

pub(crate) mod bench;
pub(crate) mod book;
mod contempt;
mod correction;
mod deepening;
mod history;
mod lanes;
mod levels;
mod limits;
mod negamax;
mod node;
mod ordering;
mod proving;
mod pruning;
mod quiescence;
mod report;
mod root;
mod root_move;
mod score;
mod searcher;
mod shared;
mod signals;
mod table;
mod threads;
mod time;
mod traps;
pub(crate) mod tunables;
mod variation;
mod worker;

pub(crate) use contempt::DEFAULT_CONTEMPT;
pub(crate) use levels::FULL_STRENGTH;
pub use limits::{Clock, Limits};
pub use report::{Evaluation, Line, Report};
pub use searcher::Searcher;
pub use signals::Signals;
