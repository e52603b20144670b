//! Ctrl-C and Ctrl-Z.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{io, process, thread};

use anyhow::Result;
use signal_hook::consts::SIGINT;
use signal_hook::{SigId, flag, low_level};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 128 + SIGINT;
const POLL: Duration = Duration::from_millis(50);

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Call it before counting an engine's fault. After Ctrl-C it never returns, since the engine may
/// have had the signal too, and the program is about to exit.
pub fn halt_if_interrupted() {
    // The engine may have died before our own handler ran.
    thread::sleep(POLL);
    while IS_INTERRUPTED.load(SeqCst) {
        thread::park();
    }
}

/// Runs `work`. On Ctrl-C it shows `state` to `last_words` and exits, without waiting for a move.
///
/// The state stays locked, so no game is half recorded. A second Ctrl-C exits at once.
pub fn on_interrupt<State: Send>(
    state: &Mutex<State>,
    last_words: impl FnOnce(&State) -> Result<()> + Send,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let interrupted = Arc::clone(&IS_INTERRUPTED);
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED, Arc::clone(&interrupted))?;
    flag::register(SIGINT, Arc::clone(&interrupted))?;
    let (working, finished) = mpsc::channel::<()>();
    let outcome = thread::scope(|scope| {
        let interrupted = &interrupted;
        thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if interrupted.load(SeqCst) {
                    let state = state.lock().expect("no worker panics");
                    ninefold_shared::exit_code(last_words(&state));
                    process::exit(INTERRUPTED);
                }
            }
        })?;
        let _working = working;
        work()
    });
    // From here on, the first Ctrl-C exits.
    interrupted.store(true, SeqCst);
    outcome
}

/// Notices whether the arena is suspended while this value lives.
pub struct Suspension {
    happened: Arc<AtomicBool>,
    handler: Option<SigId>,
}

impl Suspension {
    #[cfg(unix)]
    pub fn watch() -> io::Result<Suspension> {
        let happened = Arc::new(AtomicBool::new(false));
        let handler = flag::register(signal_hook::consts::SIGCONT, Arc::clone(&happened))?;
        Ok(Suspension { happened, handler: Some(handler) })
    }

    #[cfg(not(unix))]
    pub fn watch() -> io::Result<Suspension> {
        Ok(Suspension { happened: Arc::default(), handler: None })
    }

    pub fn happened(&self) -> bool {
        self.happened.load(SeqCst)
    }

    /// Like `happened`, but it leaves time for the handler, which may wake after our thread.
    pub fn has_just_happened(&self) -> bool {
        thread::sleep(POLL);
        self.happened()
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        self.handler.map(low_level::unregister);
    }
}
