//! Tells a title, which is skipped, from a first row with a mistake in it, which must be reported.

use super::symbols::is_symbol;

fn is_stranger(character: char) -> bool {
    !u8::try_from(character).is_ok_and(is_symbol)
}

/// Whether two different letters that are not symbols stand together. A wrong symbol is alone or repeated.
fn has_word(text: &str) -> bool {
    let is_letter = |character: char| character.is_alphabetic() && is_stranger(character);
    text.chars()
        .zip(text.chars().skip(1))
        .any(|(first, next)| first != next && is_letter(first) && is_letter(next))
}

/// Whether a line cannot be a row: it ends in a colon, or is not even mostly symbols.
pub(super) fn is_heading(text: &str) -> bool {
    let filled = text.trim().chars().filter(|&character| character != ' ');
    let strangers = filled.clone().filter(|&character| is_stranger(character)).count();
    let is_a_third_strange = strangers * 3 >= filled.count();
    // A Pacman layout may have any symbol inside its walls.
    let is_pacman = text.trim_start().starts_with('%');
    text.trim_end().ends_with(':') || (is_a_third_strange && !is_pacman)
}

/// Whether a line is as wide as the drawn `row` and partly symbols.
pub(super) fn resembles_drawn_row(text: &str, row: &str) -> bool {
    let text = text.trim_end();
    let symbols = text.chars().filter(|&character| character != ' ' && !is_stranger(character)).count();
    let width = text.chars().count();
    let is_as_wide = width == row.trim_end().chars().count();
    let is_half_symbols = symbols * 2 >= width;
    let has_only_slips = symbols > 0 && !has_word(text);
    is_as_wide && !text.ends_with(':') && (is_half_symbols || has_only_slips)
}

/// Whether a line has `width` separated cells, and some of them are good.
pub(super) fn resembles_table_row(text: &str, width: usize, is_cell: impl Fn(&str) -> bool) -> bool {
    let cells = text.split([',', ';', '\t', '|', ' ', '"', '\'', '[', ']']).filter(|cell| !cell.is_empty());
    let good = cells.clone().filter(|cell| is_cell(cell)).count();
    let is_mostly_good = good * 2 > width;
    let has_only_slips = good > 0 && !has_word(text);
    cells.count() == width && (is_mostly_good || has_only_slips)
}
