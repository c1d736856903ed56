//! Lines from a stream, in bounded memory, with a way to tell when the next one would mean waiting.

use std::io::{self, BufRead, BufReader, Read};

/// Room for a stamp of 4,000 by 4,000 cells.
pub(super) const MAX_LINE_BYTES: usize = 16 << 20;

pub(super) enum Line<'a> {
    Text(&'a [u8]),
    TooLong,
}

pub(super) struct Input<R> {
    reader: BufReader<R>,
    line: Vec<u8>,
}

impl<R: Read> Input<R> {
    pub(super) fn new(source: R) -> Self {
        Self { reader: BufReader::with_capacity(1 << 18, source), line: Vec::new() }
    }

    /// Whether the next line has yet to arrive in full.
    pub(super) fn may_wait(&self) -> bool {
        !self.reader.buffer().contains(&b'\n')
    }

    /// The next line without its ending or a byte-order mark, or `None` at the end.
    pub(super) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        if self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut self.line)? == 0 {
            return Ok(None);
        }
        if self.line.len() > MAX_LINE_BYTES && !self.line.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
            return Ok(Some(Line::TooLong));
        }
        let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        Ok(Some(Line::Text(line.trim_ascii_end())))
    }
}
