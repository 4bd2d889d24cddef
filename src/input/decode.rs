//! Encodings and full-width characters.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE};

use crate::base::error::{Error, refuse};

/// The UTF-16 that `head` begins, told by its mark or else by the zero half of its ASCII characters.
pub(crate) fn utf16_kind(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(256)];
    let zeros = |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match head {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if zeros(0).max(zeros(1)) * 8 <= head.len() => None,
        _ if zeros(1) > zeros(0) => Some(UTF_16LE),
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
    text.filter(|text| !text.trim_end_matches('\0').contains('\0'))
        .ok_or_else(|| refuse!(UnknownToken, "input.not-text"))
}
