//! The one place where bytes become text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::signatures::binary_kind;
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;

/// Enough to tell an encoding by, counted from the first byte that is not ASCII. The detector is slow.
const SAMPLED_BYTES: usize = 1 << 16;

fn named(label: &str) -> Result<&'static Encoding, Error> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| error!(BadOption, "option.encoding", value = excerpt(label)))
}

/// A byte order mark overrules this when the text is decoded.
fn detect(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], false);
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

/// The refusal of a kind of file that is known and not read.
pub(crate) fn foreign_format(name: &str) -> Error {
    error!(Unsupported, "input.foreign-format", format = name)
}

/// The text, and its encoding if that was only a guess. A workbook gives the text of its cells.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    label: Option<&str>,
) -> Result<(Cow<'a, str>, Option<&'static str>), Error> {
    match binary_kind(bytes) {
        #[cfg(feature = "workbooks")]
        Some(super::signatures::WORKBOOK) => return Ok((super::workbook::read(bytes)?.into(), None)),
        Some(name) => return Err(foreign_format(name)),
        None => {}
    }
    let expected = label.map_or_else(|| Ok(detect(bytes)), named)?;
    let (text, used, is_malformed) = expected.decode(bytes);
    if is_malformed {
        return Err(error!(UnknownToken, "input.not-text", encoding = used.name()));
    }
    let is_guess = label.is_none() && used == expected && used != UTF_8;
    Ok((text, is_guess.then(|| used.name())))
}

/// The text of a file, in any encoding that a puzzle may have, for a job that takes text: moves, expansions or h.
/// An Excel workbook gives its cells with tabs between them.
///
/// # Errors
/// If it is no text, naming its format where that is known.
pub fn read_text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    read_text_as(bytes, None)
}

/// As [`read_text`], in the encoding with this WHATWG label if one is given.
///
/// # Errors
/// As for `read_text`, and `bad-option` for an unknown label.
pub fn read_text_as<'a>(bytes: &'a [u8], encoding: Option<&str>) -> Result<Cow<'a, str>, Error> {
    Ok(decode(bytes, encoding)?.0)
}

/// Decodes a file for `read`. A guessed encoding is then named in the result's `notes`, or in the refusal.
pub(crate) fn read_decoded<T>(
    bytes: &[u8],
    label: Option<&str>,
    read: impl FnOnce(&str) -> Result<T, Error>,
    notes: impl FnOnce(&mut T) -> &mut Vec<Message>,
) -> Result<T, Error> {
    let (text, guess) = decode(bytes, label)?;
    let Some(encoding) = guess else { return read(&text) };
    let mut result =
        read(&text).map_err(|error| error.within(message!("input.if-encoding", encoding = encoding)))?;
    notes(&mut result).push(message!("note.encoding", encoding = encoding));
    Ok(result)
}

/// Decodes a stream. ASCII tells no encoding, so the choice waits for the first part that has anything else.
pub(crate) struct Decoding(Option<encoding_rs::Decoder>);

impl Decoding {
    pub fn new(label: Option<&str>) -> Result<Self, Error> {
        Ok(Self(label.map(named).transpose()?.map(Encoding::new_decoder)))
    }

    /// The text of the next part, with U+FFFD for what is malformed. An empty part ends the stream.
    pub fn text<'a>(&mut self, part: &'a [u8]) -> Cow<'a, str> {
        if self.0.is_none() && part.is_ascii() {
            return String::from_utf8_lossy(part);
        }
        let decoder = self.0.get_or_insert_with(|| detect(part).new_decoder());
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(part.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(part, &mut text, part.is_empty());
        Cow::Owned(text)
    }
}
