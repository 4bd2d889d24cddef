//! The lines of a batch, read as they arrive.

use std::io::{self, BufRead, BufReader, Read};

use super::decode::Decoding;
use super::lines::{Cleaner, Text};
use crate::base::error::Error;

/// The lines of a stream in any encoding, each given as soon as it has arrived.
pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    decoding: Decoding,
    cleaner: Cleaner,
    /// The last part that arrived, and how much of it has been given out.
    text: String,
    given_bytes: usize,
    /// A longer line is cut soon after this, so that it can be refused without being held.
    max_line_bytes: usize,
    number: usize,
    /// A terminal reports its end only once, and would wait again if asked again.
    has_ended: bool,
}

impl Lines {
    /// Reads `source` in the encoding with this label, or else in the one that is detected.
    ///
    /// # Errors
    /// `bad-option` for an unknown label.
    pub fn new(
        source: Box<dyn Read + Send>,
        encoding: Option<&str>,
        max_line_bytes: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            reader: BufReader::with_capacity(1 << 16, source),
            decoding: Decoding::new(encoding)?,
            cleaner: Cleaner::default(),
            text: String::new(),
            given_bytes: 0,
            max_line_bytes,
            number: 0,
            has_ended: false,
        })
    }

    /// Whether a line is blank, or only what a spreadsheet or Markdown puts around its rows.
    pub fn is_filler(line: &str) -> bool {
        // Nearly every line starts so, and is spared the rest.
        if line.starts_with(|first: char| first.is_ascii_alphanumeric()) {
            return line.len() == "sep=,".len() && line.starts_with("sep=");
        }
        Text::new(line).lines().all(|line| line.is_vacant() || line.is_rule())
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
    ///
    /// # Errors
    /// What the source gives.
    pub fn read(&mut self) -> io::Result<Option<(String, usize)>> {
        let mut line = String::new();
        loop {
            let held = &self.text[self.given_bytes..];
            let end = held.find('\n');
            if line.len() <= self.max_line_bytes {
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
