//! An untrusted child process that talks in lines. It cannot block us, flood us or outlive us.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use ninefold::unstable::Lines;

use crate::CommandLine;
use crate::guard::Guard;

/// A program may print this much in answer to one message.
const MOST_OUTPUT: usize = 4 << 20;

/// How a program failed us.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It exited, or closed its input or output.
    #[error("crashed")]
    Crash,
    /// It did not answer in time, or stopped reading.
    #[error("stalled")]
    Stall,
    /// It printed without end.
    #[error("flooded its output")]
    Flood,
}

/// A running program. Dropping it kills it, and on Unix all that it started.
pub struct Process {
    // Declared before `child`, so that the group dies while its leader's id is still ours.
    _guard: Guard,
    _child: Reaper,
    stdin: ChildStdin,
    lines: Receiver<(String, Instant)>,
    bytes_unprompted: Arc<AtomicUsize>,
    /// The name under which the dialogue is copied to standard error, if it is.
    trace: Option<String>,
}

impl Process {
    /// Starts `command`. With a `trace` name, its dialogue and error output are shown.
    pub fn start(command: &CommandLine, trace: Option<String>) -> anyhow::Result<Process> {
        Process::spawn(command, trace).with_context(|| format!("cannot start '{command}'"))
    }

    fn spawn(command: &CommandLine, trace: Option<String>) -> io::Result<Process> {
        let mut guard = Guard::start()?;
        let mut command = command.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if trace.is_some() { Stdio::inherit() } else { Stdio::null() });
        let mut child = Reaper(guard.spawn(&mut command)?);
        let (stdin, stdout) =
            child.0.stdin.take().zip(child.0.stdout.take()).expect("both are piped");
        // A program that has stopped reading must fail our write, and not block it.
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&stdin, true)?;

        let bytes_unprompted = Arc::new(AtomicUsize::new(0));
        let metered = Metered { inner: stdout, bytes: Arc::clone(&bytes_unprompted) };
        let (sender, lines) = bounded(256);
        thread::Builder::new().spawn(move || {
            let mut readable = Lines::new(metered).map_while(Result::ok).flatten();
            readable.try_for_each(|line| sender.send((line, Instant::now())))
        })?;
        Ok(Process { _guard: guard, _child: child, stdin, lines, bytes_unprompted, trace })
    }

    /// Sends one or more lines in a single write.
    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        self.trace('<', lines);
        self.bytes_unprompted.store(0, Relaxed);
        self.stdin.write_all(format!("{lines}\n").as_bytes()).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => Fault::Stall,
            _ => Fault::Crash,
        })
    }

    /// The next line and when it came. It is timed as it is read, so our own delays cost nothing.
    pub fn receive(&mut self, deadline: Instant) -> Result<(String, Instant), Fault> {
        self.next_line(deadline)?.filter(|&(_, at)| at <= deadline).ok_or(Fault::Stall)
    }

    /// The next line, if one comes within `wait`.
    pub fn poll(&mut self, wait: Duration) -> Result<Option<String>, Fault> {
        Ok(self.next_line(Instant::now() + wait)?.map(|(line, _)| line))
    }

    fn next_line(&mut self, deadline: Instant) -> Result<Option<(String, Instant)>, Fault> {
        match self.lines.recv_deadline(deadline) {
            Ok((line, at)) => {
                self.trace('>', &line);
                Ok(Some((line, at)))
            }
            _ if self.bytes_unprompted.load(Relaxed) > MOST_OUTPUT => Err(Fault::Flood),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::Crash),
            Err(RecvTimeoutError::Timeout) => Ok(None),
        }
    }

    fn trace(&self, direction: char, lines: &str) {
        if let Some(name) = &self.trace {
            lines.lines().for_each(|line| eprintln!("{name} {direction} {line}"));
        }
    }
}

/// Ends the stream once too much has come since the last message.
struct Metered<R> {
    inner: R,
    bytes: Arc<AtomicUsize>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        if self.bytes.fetch_add(count, Relaxed) > MOST_OUTPUT {
            Err(io::ErrorKind::QuotaExceeded.into())
        } else {
            Ok(count)
        }
    }
}

struct Reaper(Child);

impl Drop for Reaper {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}
