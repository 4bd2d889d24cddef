//! Tells a title, which is skipped, from a first row with a mistake in it, which must be reported.

use super::alphabet::is_usual;
use crate::input::{Legend, Line};

/// The symbols that a row may be made of: the usual ones, the legend's, and the wall that ends the maze.
pub(super) struct Expected {
    unusual: Vec<String>,
}

/// The symbol that most of a row is.
fn commonest<'a>(symbols: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    // One that fills half the row is among its first few, unless the row is a strange one.
    const CANDIDATES: usize = 8;
    let count = symbols.clone().count();
    let is_most = |candidate: &&str| symbols.clone().filter(|symbol| symbol == candidate).count() * 2 > count;
    symbols.clone().take(CANDIDATES).find(is_most)
}

fn table_cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([',', ';', '\t', '|', ' ', '"', '\'', '[', ']', '{', '}', '(', ')'])
        .filter(|cell| !cell.is_empty())
}

impl Expected {
    pub fn new(lines: &[Line], is_table: bool, legend: &Legend) -> Self {
        let mut rows = lines.iter().rev().filter(|line| !is_table || !line.is_rule()).map(|line| line.text);
        let last = rows.find(|text| table_cells(text).next().is_some()).unwrap_or_default();
        let last = last.rsplit('/').next().filter(|_| is_table).unwrap_or(last);
        let wall = if is_table && table_cells(last).nth(1).is_some() {
            commonest(table_cells(last))
        } else {
            commonest(last.matches(|character| !" \"',\u{fe0f}".contains(character)))
        };
        Self { unusual: legend.symbols().chain(wall).map(str::to_owned).collect() }
    }

    pub fn has(&self, symbol: &str) -> bool {
        (symbol.len() == 1 && symbol.starts_with(is_usual))
            || self.unusual.iter().any(|known| known == symbol)
    }

    fn is_stranger(&self, character: char) -> bool {
        character != '\u{fe0f}' && !self.has(character.encode_utf8(&mut [0; 4]))
    }

    /// Whether two different letters that are not symbols stand together. A wrong symbol is alone or repeated.
    fn has_word(&self, text: &str) -> bool {
        let is_letter = |character: char| character.is_alphabetic() && self.is_stranger(character);
        text.chars()
            .zip(text.chars().skip(1))
            .any(|(first, next)| first != next && is_letter(first) && is_letter(next))
    }

    /// Whether a line cannot be a row: it ends in a colon, or is not even mostly symbols.
    pub fn is_heading(&self, text: &str) -> bool {
        let filled = text.trim().chars().filter(|&character| character != ' ');
        let strangers = filled.clone().filter(|&character| self.is_stranger(character)).count();
        let is_a_third_strange = strangers * 3 >= filled.count();
        // A Pacman layout may have any symbol inside its walls.
        let is_pacman = text.trim_start().starts_with('%');
        text.trim_end().ends_with(':') || (is_a_third_strange && !is_pacman)
    }

    /// Whether a line is as wide as the drawn `row`, and has symbols or at least no word.
    pub fn resembles_drawn_row(&self, text: &str, row: &str) -> bool {
        let text = text.trim_end();
        let symbols =
            text.chars().filter(|&character| character != ' ' && !self.is_stranger(character)).count();
        let width = text.chars().count();
        let is_as_wide = width == row.trim_end().chars().count();
        let is_half_symbols = symbols * 2 >= width;
        let has_only_slips =
            (symbols > 0 || text.chars().all(|letter| letter.is_ascii_alphabetic())) && !self.has_word(text);
        // Where the symbols are letters that we do not know, any word may be a row.
        let is_in_letters = row.contains(|character: char| character.is_alphabetic() && !is_usual(character));
        is_as_wide && !text.ends_with(':') && (is_half_symbols || has_only_slips || is_in_letters)
    }

    /// Whether a line has `width` separated cells, and some of them are good.
    pub fn resembles_table_row(&self, text: &str, width: usize, is_cell: impl Fn(&str) -> bool) -> bool {
        let good = table_cells(text).filter(|cell| is_cell(cell)).count();
        let is_mostly_good = good * 2 > width;
        let has_only_slips = good > 0 && !self.has_word(text);
        table_cells(text).count() == width && (is_mostly_good || has_only_slips)
    }
}
