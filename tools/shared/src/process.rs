//! An untrusted child process that talks in lines. It cannot block us, flood us or outlive us.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use ninefold::unstable::Lines;

use crate::command_line::CommandLine;
use crate::error_output::ErrorOutput;
use crate::guard::Guard;

/// A program may print this much in answer to one message.
const MOST_OUTPUT: usize = 4 << 20;
/// How long a program that is ending may take to exit.
const EXIT_TIME: Duration = Duration::from_secs(1);

/// Is shown each line of a dialogue, marked `<` if sent, `>` if received and `!` if error output.
pub type Trace = Arc<dyn Fn(char, &str) + Send + Sync>;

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

/// A running program. Dropping it kills it, and all that it started.
pub struct Process {
    // Declared before `child`, so that the group dies while its leader's id is still ours.
    guard: Guard,
    child: Reaper,
    stdin: ChildStdin,
    lines: Receiver<(String, Instant)>,
    bytes_unprompted: Arc<AtomicUsize>,
    error_output: ErrorOutput,
    trace: Trace,
}

impl Process {
    /// Starts `command`.
    pub fn start(command: &CommandLine, trace: Option<Trace>) -> anyhow::Result<Process> {
        let trace = trace.unwrap_or_else(|| Arc::new(|_, _| {}));
        Process::spawn(command, trace).with_context(|| format!("cannot start '{command}'"))
    }

    fn spawn(command: &CommandLine, trace: Trace) -> io::Result<Process> {
        let mut guard = Guard::start()?;
        let mut command = command.command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Reaper(guard.spawn(&mut command)?);
        let pipes = child.0.stdin.take().zip(child.0.stdout.take()).zip(child.0.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three are piped");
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
        let error_trace = Arc::clone(&trace);
        let error_output = ErrorOutput::follow(stderr, move |line| error_trace('!', line))?;
        Ok(Process { guard, child, stdin, lines, bytes_unprompted, error_output, trace })
    }

    /// The system's number for it.
    pub fn id(&self) -> u32 {
        self.child.0.id()
    }

    /// Sends one or more lines in a single write.
    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        self.bytes_unprompted.store(0, Relaxed);
        let written = self.stdin.write_all(format!("{lines}\n").as_bytes());
        // The program's clock is running, so a slow log must not come first.
        lines.lines().for_each(|line| (self.trace)('<', line));
        written.map_err(|error| match error.kind() {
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

    /// Sends `farewell`, and kills the program only if it does not exit soon.
    pub fn quit(mut self, farewell: &str) {
        if self.send(farewell).is_ok() {
            self.child.wait_briefly();
        }
    }

    /// Ends a program that has failed. Returns what is known of the cause, to follow a message:
    /// its exit status after a crash, and the end of its error output.
    pub fn post_mortem(mut self, fault: &Fault) -> String {
        let status = if *fault == Fault::Crash { self.child.wait_briefly() } else { None };
        let mut text = status.map(|status| format!(" ({status})")).unwrap_or_default();
        drop((self.guard, self.child));
        let last_lines = self.error_output.last_lines(Instant::now() + EXIT_TIME);
        if !last_lines.is_empty() {
            text += &format!("; its error output ended: {}", last_lines.join(" | "));
        }
        text
    }

    fn next_line(&mut self, deadline: Instant) -> Result<Option<(String, Instant)>, Fault> {
        match self.lines.recv_deadline(deadline) {
            Ok((line, at)) => {
                (self.trace)('>', &line);
                Ok(Some((line, at)))
            }
            _ if self.bytes_unprompted.load(Relaxed) > MOST_OUTPUT => Err(Fault::Flood),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::Crash),
            Err(RecvTimeoutError::Timeout) => Ok(None),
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

impl Reaper {
    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + EXIT_TIME;
        loop {
            match self.0.try_wait().ok()? {
                None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status,
            }
        }
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}
