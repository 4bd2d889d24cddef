//! The lines of a batch, read one at a time in any encoding and with any line ending.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::input::utf16_kind;

const MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    /// Longer lines are cut to one byte more than this, so that they can be refused without being held.
    most_bytes: usize,
    number: usize,
    after_return: bool,
    /// A terminal reports its end only once, and would wait again if asked again.
    has_ended: bool,
}

impl Lines {
    pub fn new(source: Box<dyn Read + Send>, most_bytes: usize) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, source),
            most_bytes,
            number: 0,
            after_return: false,
            has_ended: false,
        }
    }

    /// UTF-16 has to be converted before lines can be told; UTF-8 and GBK are decoded line by line.
    fn convert_utf16(&mut self) -> io::Result<()> {
        let head = self.reader.fill_buf()?;
        self.has_ended = head.is_empty();
        if let Some(encoding) = utf16_kind(head) {
            let raw = std::mem::replace(&mut self.reader, BufReader::new(Box::new(io::empty())));
            self.reader =
                BufReader::new(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(raw)));
        }
        Ok(())
    }

    /// Whether the next line has yet to arrive, so that reading it may block.
    pub fn may_block(&self) -> bool {
        let mut held = self.reader.buffer().iter().skip(self.after_return.into());
        !held.any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Puts the next line in `line` and gives its number, from 1.
    pub fn read(&mut self, line: &mut Vec<u8>) -> io::Result<Option<usize>> {
        if self.number == 0 && !self.has_ended {
            self.convert_utf16()?;
        }
        if self.has_ended {
            return Ok(None);
        }
        line.clear();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            self.has_ended = buffer.is_empty();
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            line.extend_from_slice(&part[..part.len().min(self.most_bytes + 1 - line.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            let is_whole = end.is_some() || buffer.is_empty();
            self.reader.consume(used);
            if is_whole {
                line.drain(..if line.starts_with(MARK) { MARK.len() } else { 0 });
                self.number += 1;
                return Ok(Some(self.number));
            }
        }
    }
}
