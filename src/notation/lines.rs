//! Reading text a line at a time, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::json::framing;
use super::quote;

const BYTE_ORDER_MARK: char = '\u{feff}';
const COMMAND_LIMIT: Limit = Limit { bytes: 64 << 10, complaint: "is longer than 64 KiB" };
/// A replay from CodinGame is one long line.
pub(super) const RECORD_LIMIT: Limit = Limit { bytes: 1 << 20, complaint: "is longer than 1 MiB" };

/// How long a line may be, not counting its end.
pub(super) struct Limit {
    pub bytes: usize,
    pub complaint: &'static str,
}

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
    limit: Limit,
    /// Whether the rest of a refused line is still to be passed over.
    is_within_line: bool,
    /// Whether a long line that holds a JSON array comes in pieces, and is not refused.
    splits_arrays: bool,
    /// What has been read of such a line beyond its last piece.
    array_rest: Option<Vec<u8>>,
}

/// A file as UTF-8.
pub(super) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// The lines of a user's file, which may be UTF-8, or UTF-16 with a byte-order mark.
///
/// Bytes that are neither become U+FFFD, so a name in Latin-1 does not cost the game.
pub fn read_text<R: Read>(file: R) -> Lines<Decoded<R>> {
    let text = DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(file);
    Lines { limit: RECORD_LIMIT, splits_arrays: true, ..Lines::new(text) }
}

/// The lines of a file that is already text. It links in no decoder, whose tables are large.
#[cfg(feature = "unstable")]
pub(crate) fn read_str(text: &str) -> Lines<&[u8]> {
    Lines { limit: RECORD_LIMIT, splits_arrays: true, ..Lines::new(text.as_bytes()) }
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
    /// The lines of a UTF-8 stream of commands or replies.
    pub fn new(stream: R) -> Lines<R> {
        let reader = BufReader::new(UnixLineEnds { inner: stream, after_return: false });
        Lines {
            reader,
            bytes: Vec::new(),
            limit: COMMAND_LIMIT,
            is_within_line: false,
            splits_arrays: false,
            array_rest: None,
        }
    }

    /// Whether the next line is really another piece of the last.
    pub(super) fn is_split(&self) -> bool {
        self.array_rest.is_some()
    }

    /// The next line with its white space, which matters in a table.
    pub(super) fn read_untrimmed(&mut self) -> io::Result<Option<Result<&str, BadLine>>> {
        // A long line is refused before its end is looked for, since it may have none.
        if std::mem::take(&mut self.is_within_line) {
            self.reader.skip_until(b'\n')?;
        }
        let is_within_array = self.is_split();
        self.bytes.clear();
        self.bytes.extend(self.array_rest.take().unwrap_or_default());
        let most = self.limit.bytes + "\n".len() - self.bytes.len();
        (&mut self.reader).take(most as u64).read_until(b'\n', &mut self.bytes)?;
        if self.bytes.is_empty() && !is_within_array {
            return Ok(None);
        }
        if self.splits_arrays && self.bytes.len() > self.limit.bytes && !self.bytes.ends_with(b"\n")
        {
            let end = framing::end_of_whole_objects(&self.bytes, is_within_array);
            self.array_rest = end.map(|end| self.bytes.split_off(end));
        }
        let line = self.bytes.strip_suffix(b"\n").unwrap_or(&self.bytes);
        self.is_within_line = line.len() > self.limit.bytes;

        let cause = match str::from_utf8(line) {
            _ if self.is_within_line => self.limit.complaint,
            // Files that were joined end to end have a byte-order mark on later lines too.
            Ok(text) => return Ok(Some(Ok(text.trim_matches(BYTE_ORDER_MARK)))),
            Err(_) => "is not valid UTF-8",
        };
        let start = trim(&String::from_utf8_lossy(line)).chars().take(24).collect();
        Ok(Some(Err(BadLine { start, cause })))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Result<String, BadLine>>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_untrimmed().transpose()?;
        Some(line.map(|line| line.map(|text| trim(text).to_owned())))
    }
}

fn trim(line: &str) -> &str {
    line.trim_matches(|char: char| char.is_whitespace() || char == BYTE_ORDER_MARK)
}
