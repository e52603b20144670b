//! Input and output as whole lines. The log gets both sides of the dialogue.

use std::fmt::Display;
use std::io::{self, Read, Write};

use web_time::Instant;

use crate::notation::lines::{BadLine, Lines};

pub(super) struct Input {
    pub line: Result<String, BadLine>,
    pub received: Instant,
}

impl Input {
    /// The text of a referee's line. One that cannot be read is logged, and gives none.
    pub fn into_text(self) -> Option<String> {
        self.line.inspect_err(|bad| log::error!("{bad}")).ok()
    }
}

/// The lines of `reader` that are not blank.
pub(super) fn inputs(reader: impl Read) -> impl Iterator<Item = Input> {
    let lines = Lines::new(reader).map_while(|line| {
        line.inspect_err(|error| log::error!("cannot read standard input: {error}")).ok()
    });
    lines.filter(|line| !line.as_ref().is_ok_and(String::is_empty)).map(|line| {
        match &line {
            Ok(text) => log::debug!("< {text}"),
            Err(bad) => log::debug!("< {}...", bad.start),
        }
        Input { line, received: Instant::now() }
    })
}

/// Gathers lines, so that a reply of several reaches the caller in one write.
pub(super) struct Output<W> {
    sink: W,
    pending: String,
}

impl<W: Write> Output<W> {
    pub fn new(sink: W) -> Output<W> {
        Output { sink, pending: String::new() }
    }

    pub fn line(&mut self, line: impl Display) {
        let line = line.to_string();
        log::debug!("> {line}");
        self.pending.extend([&line, "\n"]);
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl Display>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        self.sink.write_all(std::mem::take(&mut self.pending).as_bytes())?;
        self.sink.flush()
    }
}
