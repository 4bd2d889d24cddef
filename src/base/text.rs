//! Users' text: made plain to read, and safe to show.

use std::fmt::Display;

/// The ASCII that a full-width or typographic character stands for. One character gives one, so columns
/// stay true; NFKC would also read `1²` as `12`.
pub(crate) fn fold_width(character: char) -> char {
    match character {
        '\0'..='\u{7f}' => character,
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        '、' => ',',
        '。' | '·' => '.',
        '│' | '┃' | '║' | '┆' | '┊' => '|',
        _ => character,
    }
}

/// Whether a character turns the direction of the text around it, or may not stand in XML.
fn is_misleading(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn spell_out(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Spells out control and direction characters, so that a user's text cannot drive a terminal.
pub fn printable(text: &str) -> String {
    spell_out(text, |character| character.is_control() || is_misleading(character))
}

/// As [`printable`] for finished output, which keeps its own line breaks and colours.
pub fn displayable(text: &str) -> String {
    spell_out(text, is_misleading)
}

/// Text as it may stand in XML or HTML, in an element or an attribute. XML 1.0 has no way to write most control
/// characters, not even as references, so they are spelled out.
pub(crate) fn escape_markup(text: &str) -> String {
    let is_forbidden = |character: char| character.is_control() && !matches!(character, '\t' | '\n' | '\r');
    spell_out(text, |character| is_forbidden(character) || is_misleading(character))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Enough of a user's text to recognise it by.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first few of `items`, joined by commas.
pub fn listing<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 12;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(", ")
}
