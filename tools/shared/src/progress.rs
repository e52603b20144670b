//! Progress on standard error: a bar on a terminal, and a line for each tenth in a log.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};
use ninefold::unstable::printable;

use crate::console::note;

/// How far a long job has come.
pub struct Progress {
    bar: ProgressBar,
    tenths_logged: AtomicU64,
}

impl Progress {
    /// A job of `total` items, named by `unit`, of which `done` were finished earlier.
    pub fn new(unit: &'static str, done: u64, total: u64) -> Progress {
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left {msg}")
                .expect("the template is valid");
        let bar = ProgressBar::new(total).with_style(style).with_prefix(unit).with_position(done);
        Progress { bar, tenths_logged: AtomicU64::new(0) }
    }

    /// Prints a line without tearing the bar.
    pub fn note(&self, line: &str) {
        self.bar.suspend(|| note(line));
    }

    /// Takes the bar off the screen for good.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// Like [`Progress::advance`], given all that is done so far.
    pub fn reach(&self, done: u64, message: String) {
        self.advance(done.saturating_sub(self.bar.position()), message);
    }

    /// Counts finished items, and shows `message` beside them.
    pub fn advance(&self, count: u64, message: String) {
        let bar = &self.bar;
        bar.inc(count);
        let (done, total) = (bar.position(), bar.length().unwrap_or(1));
        let tenths = done * 10 / total.max(1);
        if bar.is_hidden() && self.tenths_logged.fetch_max(tenths, Relaxed) < tenths {
            let (unit, time) = (bar.prefix(), bar.elapsed());
            note(format_args!("{done}/{total} {unit} in {time:.0?} {message}"));
        }
        bar.set_message(printable(&message));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
