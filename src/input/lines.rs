//! Lines: their endings, their labels, and the rules that tables are drawn with.

use std::borrow::Cow;

use crate::base::error::Place;
use crate::base::text::fold_width;

/// A text with `\n` for every line ending.
pub(crate) struct Text<'a>(Cow<'a, str>);

/// NUL is among them, so that ASCII saved as UTF-16 with no mark reads too.
fn is_invisible(character: char) -> bool {
    matches!(character, '\0' | '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Makes a text plain, a part at a time.
#[derive(Default)]
pub(crate) struct Cleaner {
    /// The carriage returns just passed. Only the first has been written as a line's end.
    returns: usize,
    /// Whether every visible character stays as it is, and is not made ASCII.
    is_verbatim: bool,
}

impl Cleaner {
    pub fn push(&mut self, raw: &str, clean: &mut String) {
        if self.returns == 0 && is_plain(raw) {
            return clean.push_str(raw);
        }
        // A joiner is part of some names and emoji.
        let is_verbatim = self.is_verbatim;
        let is_kept = |&next: &char| !is_invisible(next) || is_verbatim && "\u{200c}\u{200d}".contains(next);
        for character in raw.chars().filter(is_kept) {
            if character == '\r' {
                clean.extend((self.returns == 0).then_some('\n'));
                self.returns += 1;
                continue;
            }
            let returns = std::mem::take(&mut self.returns);
            // Windows programs that translate line endings twice write CR CR LF.
            let of_one_ending = if character == '\n' { 2 } else { 1 };
            clean.extend(std::iter::repeat_n('\n', returns.saturating_sub(of_one_ending)));
            match character {
                '\n' if returns > 0 => {}
                _ if is_verbatim => clean.push(character),
                '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => clean.push('\n'),
                _ => clean.push(fold_width(character)),
            }
        }
    }
}

fn is_plain(raw: &str) -> bool {
    raw.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'))
}

impl<'a> Text<'a> {
    /// The text with full-width and typographic characters made ASCII.
    pub fn new(raw: &'a str) -> Self {
        Self::cleaned(raw, Cleaner::default())
    }

    /// The text with its characters as they were typed, for one that holds names.
    pub fn verbatim(raw: &'a str) -> Self {
        Self::cleaned(raw, Cleaner { is_verbatim: true, ..Cleaner::default() })
    }

    fn cleaned(raw: &'a str, mut cleaner: Cleaner) -> Self {
        if is_plain(raw) {
            return Self(Cow::Borrowed(raw));
        }
        let mut clean = String::with_capacity(raw.len());
        cleaner.push(raw, &mut clean);
        Self(Cow::Owned(clean))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        numbered_lines(&self.0)
    }
}

pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split('\n').zip(1..).map(|(text, line)| Line { text, place: Place { line, column: 1 } })
}

/// Where a byte of a text stands.
pub(crate) fn place_at(text: &str, offset: usize) -> Place {
    let before = &text[..offset];
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Place { line: before.matches('\n').count() + 1, column }
}

/// A text of these lines alone, each of which keeps its number.
pub(crate) fn join_lines<'a>(lines: impl IntoIterator<Item = Line<'a>>) -> String {
    let mut text = String::new();
    let mut number = 1;
    for line in lines {
        text.extend(std::iter::repeat_n('\n', line.place.line - number));
        text.push_str(line.text);
        number = line.place.line;
    }
    text
}

/// A line, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl Line<'_> {
    /// The part before a byte offset.
    pub fn before(self, offset: usize) -> Self {
        Self { text: &self.text[..offset], ..self }
    }

    /// The part from a byte offset on.
    pub fn after(self, offset: usize) -> Self {
        let column = self.place.column + self.text[..offset].chars().count();
        Self { text: &self.text[offset..], place: Place { column, ..self.place } }
    }

    pub fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether it has separators and nothing else, as a spreadsheet's empty row does.
    pub fn is_vacant(self) -> bool {
        self.text.chars().all(|character| character.is_whitespace() || ",;|\"".contains(character))
    }

    /// Whether it is a table's rule or a Markdown code fence.
    pub fn is_rule(self) -> bool {
        if self.text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) {
            return false;
        }
        let is_box = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
        let drawn = self.text.chars().all(|character| "-=+|: \t".contains(character) || is_box(character));
        // A lone dash may be a cell.
        let has_stroke = || {
            ["--", "|-|", "=", "+", ":"].iter().any(|stroke| self.text.contains(stroke))
                || self.text.contains(is_box)
        };
        let is_fence = self.text.trim_start().starts_with("```");
        is_fence || (drawn && has_stroke())
    }

    /// Splits `start: 2 8 3` or `int board[9] = {…}` into its label and the rest.
    pub fn split_label(self) -> Option<(Self, Self)> {
        let end = self.text.bytes().position(|byte| matches!(byte, b':' | b'='))?;
        let is_title = self.text.trim_end_matches([' ', '\t', ',', ';', '"']).ends_with(':');
        if is_title {
            return Some((self, self.after(self.text.len())));
        }
        let label = self.before(end);
        // NumPy's `dtype=` follows the cells.
        let is_name = label.text.contains(char::is_alphabetic) && !label.text.ends_with("dtype");
        let minutes = self.text[end + 1..].bytes().take_while(u8::is_ascii_digit).count();
        let is_time = label.text.ends_with(char::is_numeric) && minutes == 2 && label.text.contains(' ');
        (is_name && !is_time).then(|| (label, self.after(end + 1)))
    }
}
