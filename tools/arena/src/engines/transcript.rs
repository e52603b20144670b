//! Copying the dialogue with the engines to a log file and to standard error.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use ninefold::unstable::printable;
use ninefold_shared::{Trace, note};

#[derive(Default)]
pub struct Transcript {
    log: Mutex<Option<File>>,
    verbose: bool,
    launches: AtomicU64,
}

impl Transcript {
    pub fn new(log: Option<&Path>, verbose: bool) -> Result<Transcript> {
        let open = |path: &Path| {
            let file = File::options().append(true).create(true).open(path);
            file.with_context(|| format!("cannot write the log to {}", path.display()))
        };
        let log = Mutex::new(log.map(open).transpose()?);
        Ok(Transcript { log, verbose, launches: AtomicU64::new(0) })
    }

    /// The trace for a new process. Its number tells it from copies that play at the same time.
    pub fn trace(self: &Arc<Transcript>, name: &str) -> Trace {
        let number = self.launches.fetch_add(1, Relaxed) + 1;
        let (transcript, name) = (Arc::clone(self), name.to_owned());
        Arc::new(move |mark, line| transcript.write(number, &name, mark, line))
    }

    fn write(&self, process: u64, name: &str, mark: char, line: &str) {
        if self.verbose {
            note(format_args!("{name} {mark} {line}"));
        }
        let mut log = self.log.lock().expect("no writer panics");
        if let Some(file) = log.as_mut() {
            let entry = format!("{:.3} {process} {name} {mark} {line}", jiff::Timestamp::now());
            if let Err(error) = file.write_all((printable(&entry) + "\n").as_bytes()) {
                note(format_args!("the match goes on without its log: {error}"));
                *log = None;
            }
        }
    }
}
