//! Long work that leaves Python's other threads free, and that Ctrl-C can end.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ninefold::Signals;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(20);

/// Runs `work`, which must obey `signals`, without the GIL.
pub fn run<T: Send>(
    py: Python<'_>,
    signals: &Signals,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    run_reporting(py, signals, |_| work(), |_, ()| Ok(()))
}

/// Like [`run`], but what `work` reports reaches `listen`, whose error ends the work too.
///
/// Python runs signal handlers only on its main thread, so the work gets another and this one waits.
pub fn run_reporting<T: Send, News: Send>(
    py: Python<'_>,
    signals: &Signals,
    work: impl FnOnce(&dyn Fn(News)) -> T + Send,
    listen: impl Fn(Python<'_>, News) -> PyResult<()> + Send,
) -> PyResult<T> {
    py.detach(move || {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let worker = thread::Builder::new()
                .spawn_scoped(scope, move || work(&|news| drop(sender.send(news))))?;
            let heard = loop {
                let step = match receiver.recv_timeout(POLL) {
                    Ok(news) => Python::attach(|py| listen(py, news)),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals()),
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                };
                if step.is_err() {
                    signals.stop();
                    break step;
                }
            };
            let answer = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            heard.map(|()| answer)
        })
    })
}
