//! Lazy SMP: every thread searches the same root, and they share only the transposition table.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Report;
use super::progress::Progress;
use super::root_move::{RootMove, proven_value};
use super::shared::Shared;
use super::worker::{ThreadData, Worker};
use crate::solver::Value;

/// Searches on this thread with the first of `thread_data`, and on a helper with each of the rest.
pub(super) fn search(
    shared: &Shared<'_>,
    thread_data: &mut [ThreadData],
    on_progress: Option<&mut dyn FnMut(Report)>,
) -> Report {
    let (own, others) = thread_data.split_at_mut(1);
    let mut main = Worker::new(shared, &mut own[0]);
    let mut progress = on_progress.map(Progress::new);
    let moves =
        thread::scope(|scope| {
            let helpers: Vec<thread::ScopedJoinHandle<'_, Vec<RootMove>>> = (others.iter_mut())
                .take_while(|_| !shared.is_cut_short())
                .map_while(|thread_data| {
                    let help = move || Worker::new(shared, thread_data).deepen(true, |_, _| {});
                    let spawned = thread::Builder::new().spawn_scoped(scope, help);
                    spawned
                        .inspect_err(|error| log::warn!("searching with fewer threads: {error}"))
                        .ok()
                })
                .collect();
            let moves = main.deepen(false, |worker, moves| {
                if let Some(progress) = &mut progress {
                    progress.tell(Report::new(
                        shared,
                        moves,
                        worker.hand_in_nodes(),
                        worker.furthest_ply,
                    ));
                }
            });
            shared.finished.store(true, Relaxed);
            let results = helpers.into_iter().filter_map(|helper| helper.join().ok());
            results.fold(moves, |best, other| {
                if shared.lines == 1 && outranks(&other, &best) { other } else { best }
            })
        });
    let report = Report::new(shared, &moves, shared.nodes.load(Relaxed), main.furthest_ply);
    if let Some(progress) = &mut progress {
        progress.lead_up_to(&report);
    }
    report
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
        challenger.depth > holder.depth
    }
}
