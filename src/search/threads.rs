//! Lazy SMP: every thread searches the same root, and they share only the transposition table.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Report;
use super::progress::Listener;
use super::root_move::{RootMove, proven_value};
use super::shared::Shared;
use super::worker::{ThreadData, Worker};
use crate::solver::{Recent, Value};

/// Searches on this thread with the first of `thread_data`, and on a helper with each of the rest.
pub(super) fn search<'a>(
    shared: &'a Shared<'a>,
    thread_data: &'a mut [ThreadData],
    recent_proofs: &'a mut Recent,
    listener: Option<Listener<'a>>,
) -> Report {
    let (own, others) = thread_data.split_at_mut(1);
    let mut main = Worker::main(shared, &mut own[0], recent_proofs, listener);
    let mut moves = thread::scope(|scope| {
        let spawn = |thread_data| {
            let help = move || Worker::helper(shared, thread_data).deepen();
            let spawned = thread::Builder::new().spawn_scoped(scope, help);
            spawned.inspect_err(|error| log::warn!("searching with fewer threads: {error}")).ok()
        };
        let helpers = others.iter_mut().take_while(|_| !shared.is_cut_short()).map_while(spawn);
        let helpers = Vec::from_iter(helpers);
        let moves = main.deepen();
        shared.finished.store(true, Relaxed);
        let results = helpers.into_iter().filter_map(|helper| helper.join().ok());
        results.fold(
            moves,
            |best, other| {
                if shared.lines == 1 && outranks(&other, &best) { other } else { best }
            },
        )
    });
    main.complete_last_mate_lines(&mut moves);
    let report = Report::new(shared, &moves, main.hand_in_nodes(), main.furthest_ply);
    Report { has_no_mate: main.has_no_mate, ..report }
}

/// Whether one thread's result should replace another's.
fn outranks(challenger: &[RootMove], holder: &[RootMove]) -> bool {
    if matches!(proven_value(holder), Some(Value::Draw | Value::Loss)) {
        return false;
    }
    let (Some(challenger), Some(holder)) = (challenger.first(), holder.first()) else {
        return false;
    };
    if challenger.score.is_win() || holder.score.is_win() {
        challenger.score > holder.score
    } else {
        challenger.confirmed_depth > holder.confirmed_depth
    }
}
