//! Encodings and full-width characters.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE};

use crate::base::error::{Error, refuse};

/// Enough of a text to tell its encoding by.
const SAMPLED_BYTES: usize = 256;
/// Half the bytes of ASCII in UTF-16 are zero. Asking for only one in this many allows for Chinese titles.
const BYTES_PER_ZERO: usize = 8;

/// The UTF-16 that `head` begins, told by its mark or else by the zero half of its ASCII characters.
pub(crate) fn utf16_kind(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(SAMPLED_BYTES)];
    let zeros = |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let even_zeros = zeros(0);
    let odd_zeros = zeros(1);
    let has_few_zeros = even_zeros.max(odd_zeros) * BYTES_PER_ZERO <= head.len();
    match head {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if has_few_zeros => None,
        _ if odd_zeros > even_zeros => Some(UTF_16LE),
        _ => Some(UTF_16BE),
    }
}

/// Reads UTF-8, UTF-16 or GBK.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match (utf16_kind(bytes), std::str::from_utf8(bytes)) {
        (Some(encoding), _) => encoding.decode_without_bom_handling_and_without_replacement(bytes),
        (None, Ok(text)) => Some(Cow::Borrowed(text)),
        (None, Err(_)) => GB18030.decode_without_bom_handling_and_without_replacement(bytes),
    };
    // Zeros may pad the end of a text, but not stand inside it.
    let is_binary = |text: &str| text.trim_end_matches('\0').contains('\0');
    match text {
        Some(text) if !is_binary(&text) => Ok(text),
        _ => Err(refuse!(UnknownToken, "input.not-text")),
    }
}
