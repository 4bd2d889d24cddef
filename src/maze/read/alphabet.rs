//! A byte for each symbol of a maze, so that a large one takes a byte a cell whatever it is written in.

use std::cell::RefCell;

/// The code of a number that has none of its own. Its row holds the value.
pub(super) const NUMBER: u8 = 0x7f;
/// The code of the first symbol that is not one ASCII character.
const FIRST_NAMED: u8 = 0x80;
const MAX_NAMED: usize = 128;
/// A file with more different numbers than this holds costs, and no symbols such as `-1` or `255`.
const MAX_NAMED_NUMBERS: usize = 8;

/// Whether a character is a cell of one of the forms that have fixed symbols.
pub(super) fn is_usual(character: char) -> bool {
    matches!(character, '#' | '.' | ' ' | '0'..='9' | 'S' | 'G' | 'A' | 'B' | 'E' | '%' | 'P')
}

/// A cell's number, also as NumPy and spreadsheets write it.
pub(super) fn number(text: &str) -> Option<f64> {
    match text {
        "True" | "true" | "TRUE" => Some(1.0),
        "False" | "false" | "FALSE" => Some(0.0),
        "∞" => Some(f64::INFINITY),
        _ => text.parse().ok(),
    }
}

#[derive(Default)]
pub(super) struct Alphabet {
    names: RefCell<Vec<String>>,
}

impl Alphabet {
    fn named(&self, name: &str, most: usize) -> Option<u8> {
        let mut names = self.names.borrow_mut();
        let known = names.iter().position(|known| known == name);
        if known.is_none() && names.len() < most {
            names.push(name.to_owned());
            return Some(FIRST_NAMED + (names.len() - 1) as u8);
        }
        known.map(|index| FIRST_NAMED + index as u8)
    }

    /// The code of a number. Its value is added to `numbers` if that is [`NUMBER`].
    pub fn code_number(&self, value: f64, numbers: &mut Vec<f64>) -> u8 {
        if value.fract() == 0.0 && (0.0..10.0).contains(&value) {
            return b'0' + value as u8;
        }
        let may_be_symbol = value.fract() == 0.0 && numbers.is_empty();
        let named = may_be_symbol.then(|| self.named(&value.to_string(), MAX_NAMED_NUMBERS)).flatten();
        named.unwrap_or_else(|| {
            numbers.push(value);
            NUMBER
        })
    }

    /// The code of a cell, unless there are too many different ones for a maze.
    pub fn code(&self, text: &str, numbers: &mut Vec<f64>) -> Option<u8> {
        match (text.as_bytes(), number(text)) {
            ([], _) => Some(b' '),
            (&[symbol], _) if symbol != NUMBER => Some(symbol),
            (_, Some(value)) => Some(self.code_number(value, numbers)),
            (_, None) => self.named(text, MAX_NAMED),
        }
    }

    pub fn name(&self, code: u8) -> String {
        let named = code
            .checked_sub(FIRST_NAMED)
            .and_then(|index| self.names.borrow().get(usize::from(index)).cloned());
        named.unwrap_or_else(|| char::from(code).into())
    }
}
