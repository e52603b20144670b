//! What a job reports.

use std::time::Duration;

use crate::game::Square;
use crate::memory::OutOfMemory;
use crate::review::MoveReview;
use crate::search::Report;
use crate::search::bench::Bench;
use crate::solver::Value;

pub(crate) enum Event {
    Progress(Report),
    SearchDone(Report),
    /// The nodes and time so far.
    Pulse(u64, Duration),
    /// What a solve found, or a draw that a search proved. A `SearchDone` follows with the move.
    Value(Option<Value>),
    /// A verdict on each move, or on none if the review was stopped.
    ReviewDone(Vec<MoveReview>),
    PerftMove(Square, u64),
    /// The total, unless the count was stopped.
    PerftDone(Option<u64>),
    BenchDone(Result<Bench, OutOfMemory>),
}
