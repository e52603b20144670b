//! Reading text a line at a time, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::quote;

/// No line may have more bytes than this, not counting its end.
const LONGEST_LINE: usize = 64 * 1024;

/// A line that cannot be read as text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line that starts with {} {cause}", quote(.start))]
pub struct BadLine {
    /// Its first few characters.
    pub start: String,
    cause: &'static str,
}

/// The lines of a stream, without byte-order marks or white space at either end.
pub struct Lines<R> {
    reader: BufReader<UnixLineEnds<R>>,
    bytes: Vec<u8>,
}

/// The lines of a user's file, which may be UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text<R: Read>(file: R) -> Lines<impl Read> {
    Lines::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file))
}

/// Turns CRLF, and the lone CR that some Mac programs write, into LF.
struct UnixLineEnds<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for UnixLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, mut kept) = (self.inner.read(buffer)?, 0);
            for index in 0..count {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}

impl<R: Read> Lines<R> {
    /// The lines of a UTF-8 stream.
    pub fn new(stream: R) -> Lines<R> {
        let reader = BufReader::new(UnixLineEnds { inner: stream, after_return: false });
        Lines { reader, bytes: Vec::new() }
    }

    fn read(&mut self) -> io::Result<Option<Result<String, BadLine>>> {
        self.bytes.clear();
        let most = LONGEST_LINE + "\n".len();
        if (&mut self.reader).take(most as u64).read_until(b'\n', &mut self.bytes)? == 0 {
            return Ok(None);
        }
        if self.bytes.len() == most && !self.bytes.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
        }
        let line = self.bytes.strip_suffix(b"\n").unwrap_or(&self.bytes);

        let cause = match str::from_utf8(line) {
            _ if line.len() > LONGEST_LINE => "is longer than 64 KiB",
            Ok(text) => return Ok(Some(Ok(trim(text).to_owned()))),
            Err(_) => "is not valid UTF-8",
        };
        let start = trim(&String::from_utf8_lossy(line)).chars().take(24).collect();
        Ok(Some(Err(BadLine { start, cause })))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Result<String, BadLine>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// Files that were joined end to end have a byte-order mark on later lines too.
fn trim(line: &str) -> &str {
    line.trim_matches(|char: char| char.is_whitespace() || char == '\u{feff}')
}
