//! Lazy SMP: every thread searches the same root, and they share only the transposition table.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Report;
use super::root::RootMove;
use super::shared::Shared;
use super::worker::{Histories, Worker};

/// Searches on this thread with the first of `histories`, and on a helper with each of the rest.
pub(super) fn search(
    shared: &Shared<'_>,
    histories: &mut [Histories],
    mut on_progress: Option<&mut dyn FnMut(Report)>,
) -> Report {
    let (own, others) = histories.split_at_mut(1);
    let mut main = Worker::new(shared, &mut own[0]);
    let moves =
        thread::scope(|scope| {
            let helpers: Vec<thread::ScopedJoinHandle<'_, Vec<RootMove>>> = (others.iter_mut())
                .take_while(|_| !shared.is_cut_short())
                .map_while(|histories| {
                    let help = move || Worker::new(shared, histories).deepen(true, |_, _| {});
                    let spawned = thread::Builder::new().spawn_scoped(scope, help);
                    spawned
                        .inspect_err(|error| log::warn!("searching with fewer threads: {error}"))
                        .ok()
                })
                .collect();
            let moves = main.deepen(false, |worker, moves| {
                if let Some(on_progress) = &mut on_progress {
                    on_progress(Report::new(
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
    Report::new(shared, &moves, shared.nodes.load(Relaxed), main.furthest_ply)
}

/// Whether one thread's result should replace another's.
fn outranks(challenger: &[RootMove], holder: &[RootMove]) -> bool {
    let (Some(challenger), Some(holder)) = (challenger.first(), holder.first()) else {
        return false;
    };
    if challenger.score.is_win() || holder.score.is_win() {
        challenger.score > holder.score
    } else {
        challenger.depth > holder.depth
    }
}
