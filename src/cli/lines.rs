//! The lines of a batch, read as they arrive.

use std::io::{self, BufRead, BufReader, Read};

use crate::input::{Cleaner, Decoding};

pub(super) struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    decoding: Decoding,
    cleaner: Cleaner,
    /// The last part that arrived, and how much of it has been given out.
    text: String,
    given_bytes: usize,
    /// A longer line is cut soon after this, so that it can be refused without being held.
    most_bytes: usize,
    number: usize,
    /// A terminal reports its end only once, and would wait again if asked again.
    has_ended: bool,
}

impl Lines {
    pub fn new(source: Box<dyn Read + Send>, decoding: Decoding, most_bytes: usize) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, source),
            decoding,
            cleaner: Cleaner::default(),
            text: String::new(),
            given_bytes: 0,
            most_bytes,
            number: 0,
            has_ended: false,
        }
    }

    /// Whether the next line has yet to arrive, so that reading it may block.
    pub fn may_block(&self) -> bool {
        !self.text[self.given_bytes..].contains('\n')
    }

    fn receive(&mut self) -> io::Result<()> {
        self.text.clear();
        self.given_bytes = 0;
        let part = match self.reader.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        let length = part.len();
        self.has_ended = length == 0;
        self.cleaner.push(&self.decoding.text(part), &mut self.text);
        self.reader.consume(length);
        Ok(())
    }

    /// The next line and its number, from 1.
    pub fn read(&mut self) -> io::Result<Option<(String, usize)>> {
        let mut line = String::new();
        loop {
            let held = &self.text[self.given_bytes..];
            let end = held.find('\n');
            if line.len() <= self.most_bytes {
                line.push_str(&held[..end.unwrap_or(held.len())]);
            }
            self.given_bytes += end.map_or(held.len(), |end| end + 1);
            if end.is_some() || (self.has_ended && !line.is_empty()) {
                self.number += 1;
                return Ok(Some((line, self.number)));
            } else if self.has_ended {
                return Ok(None);
            }
            self.receive()?;
        }
    }
}
