//! Answering from the opening tree, in place of a search.

use super::contempt::Contempt;
use super::report::{Evaluation, Report};
use super::root_move::RootMove;
use super::score::Score;
use super::shared::Shared;
use crate::eval::Evaluator;
use crate::game::{Position, Square};
use crate::openings::OpeningTree;

/// About what one thread searches.
const NODES_PER_SECOND: f64 = 3e6;

/// The tree's move at the root and its line, unless the search has time to do better.
pub(super) fn choose(
    shared: &Shared<'_>,
    tree: &OpeningTree,
    threads: usize,
    seed: u64,
) -> Option<RootMove> {
    let nodes = shared.deadlines.expected()?.as_secs_f64() * NODES_PER_SECOND * threads as f64;
    let edge = tree.choose(&shared.root, nodes as u64, |square| shared.considers(square), seed)?;
    let mut chosen = RootMove::new(edge.square, Score::guess(edge.score.into()));
    chosen.variation = tree.main_line(&shared.root, edge.square).into_iter().collect();
    if chosen.variation.len() == 1 {
        chosen.variation.extend(likely_reply(shared, &shared.root.after(edge.square)));
    }
    Some(chosen)
}

/// The `chosen` move, with the chances that every other view of the tree gives it.
pub(super) fn report(shared: Shared<'_>, tree: &OpeningTree, chosen: RootMove) -> Report {
    // A book's score has no contempt to take out.
    let shared = Shared { contempt: Contempt::default(), ..shared };
    let wdl = tree.chances(chosen.score.pack());
    let mut report = Report::new(&shared, &[chosen], 1, shared.root.ply());
    for line in &mut report.lines {
        (line.evaluation, line.wdl) = (Evaluation::Centipawns(wdl.centipawns()), wdl);
    }
    report
}

/// The move that the network likes, so that there is one to ponder on.
fn likely_reply(shared: &Shared<'_>, position: &Position) -> Option<Square> {
    let mut evaluator = Evaluator::new(shared.network, shared.rules, shared.simd);
    position
        .legal_moves()
        .min_by_key(|&square| evaluator.evaluate_afresh(&position.after(square)).score)
}
