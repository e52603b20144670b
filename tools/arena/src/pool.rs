//! Playing several games at once.

use std::num::NonZeroU16;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use anyhow::Result;

/// Runs `step` over and over on each of `threads`, each with a state of its own from `start`.
///
/// A thread ends when its step returns `false`. An error ends them all after their current step.
pub fn repeat<State>(
    threads: NonZeroU16,
    start: impl Fn() -> State + Sync,
    step: impl Fn(&mut State) -> Result<bool> + Sync,
) -> Result<()> {
    let failed = AtomicBool::new(false);
    let work = || -> Result<()> {
        let mut state = start();
        let mut has_more = true;
        while has_more && !failed.load(Relaxed) {
            has_more = step(&mut state).inspect_err(|_| failed.store(true, Relaxed))?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let spawn = |_| {
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .inspect_err(|_| failed.store(true, Relaxed))
        };
        let workers = (0..threads.get()).map(spawn).collect::<Result<Vec<_>, _>>()?;
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })
}
