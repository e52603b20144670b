//! Keeping the end of a child's error output, which usually says why it died.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::ChildStderr;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Receiver, bounded};

const LINES_KEPT: usize = 5;
/// A longer line counts as several.
const LONGEST_LINE: u64 = 300;

pub struct ErrorOutput {
    last_lines: Arc<Mutex<VecDeque<String>>>,
    /// Nothing is sent. It disconnects when the stream ends.
    ended: Receiver<()>,
}

impl ErrorOutput {
    /// Reads `stream` on a thread of its own, so that the child never waits for room to write.
    pub fn follow(
        stream: ChildStderr,
        on_line: impl Fn(&str) + Send + 'static,
    ) -> io::Result<ErrorOutput> {
        let (running, ended) = bounded(0);
        let last_lines = Arc::new(Mutex::new(VecDeque::new()));
        let output = ErrorOutput { last_lines: Arc::clone(&last_lines), ended };
        thread::Builder::new().spawn(move || {
            let mut reader = BufReader::new(stream);
            while let Some(line) = read_line(&mut reader) {
                on_line(&line);
                let mut kept = last_lines.lock().expect("no reader panics");
                kept.extend(Some(line).filter(|line| !line.is_empty()));
                if kept.len() > LINES_KEPT {
                    kept.pop_front();
                }
            }
            drop(running);
        })?;
        Ok(output)
    }

    /// The last lines, once the stream has ended or the deadline has passed.
    pub fn last_lines(self, deadline: Instant) -> Vec<String> {
        _ = self.ended.recv_deadline(deadline);
        self.last_lines.lock().expect("no reader panics").drain(..).collect()
    }
}

fn read_line(reader: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    reader.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    Some(String::from_utf8_lossy(&bytes).trim().to_owned())
}
