//! How tiles and the blank are written, and how they are parted.

use crate::base::error::Place;
use crate::input::{Cell, Row};

const BLANKS: &[&str] =
    &["", "x", "X", "_", "__", "*", ".", "-", "-1", "空", "空格", "□", "None", "null", "nan", "NaN"];

/// Those of a 2x2 board.
pub(super) const MIN_CELLS: usize = 4;

/// A cell's number, also as spreadsheets and NumPy write whole numbers: `7.0`, `7.`, `7E+00`.
pub(super) fn number(text: &str) -> Option<f64> {
    match text.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        _ if BLANKS.contains(&text) => Some(0.0),
        [b'0'..=b'9', ..] if text.contains(['.', '+']) || !text.contains(['e', 'E']) => {
            text.parse().ok().filter(|value: &f64| value.fract() == 0.0)
        }
        _ => None,
    }
}

/// A cell that is one character of a run, where letters are hex digits.
pub(super) fn digit(text: &str) -> Option<f64> {
    number(text).or_else(|| u8::from_str_radix(text, 16).ok().filter(|_| text.len() == 1).map(f64::from))
}

/// Whether a line is like `283 164 705`: words of one length, too few or too long to be a list of tiles.
fn is_rows_run_together(line: &Row) -> bool {
    let Some(first) = line.cells.first().map(|cell| cell.text) else { return true };
    let are_alike = first.len() > 1 && line.cells.iter().all(|cell| cell.text.len() == first.len());
    let are_hex_rows = first.len() == 4 && !first.contains('.');
    are_alike && (line.cells.len() < MIN_CELLS || are_hex_rows)
}

/// Splits `283104765` and `283/104/765` into cells, and turns a column of numbers into a list.
pub(super) fn split_runs(rows: &mut Vec<Row>) {
    if rows.iter().all(|row| row.cells.len() == 1) {
        let is_one_tile =
            |row: &Row| row.cells[0].text.chars().count() == 1 || row.cells[0].text.contains(".0");
        if rows.len() >= MIN_CELLS && rows.iter().any(is_one_tile) {
            let cells = rows.iter().map(|row| row.cells[0]).collect();
            rows.truncate(1);
            rows[0].cells = cells;
            rows[0].spare = 0;
        } else {
            rows.iter_mut().for_each(Row::split_characters);
        }
    } else if let [row] = &rows[..]
        && is_rows_run_together(row)
    {
        *rows = row.cells.iter().map(|&cell| Row::of(&[cell])).collect();
        rows.iter_mut().for_each(Row::split_characters);
    }
}

/// The tile in a cell of a board of `count` cells. `b` and `e` are the blank wherever they cannot be hex digits.
pub(super) fn tile(text: &str, count: usize, is_hex: bool) -> Option<f64> {
    let value = if is_hex { digit(text) } else { number(text) };
    match text {
        "b" | "B" | "e" | "E" => value.filter(|&tile| tile <= count as f64).or(Some(0.0)),
        _ => value,
    }
}

fn split_at_dashes(cell: Cell<'_>) -> impl Iterator<Item = Cell<'_>> {
    cell.text.split('-').scan(cell.place, |next, text| {
        let place = *next;
        *next = Place { column: place.column + text.chars().count() + 1, ..place };
        Some(Cell { text, place })
    })
}

/// Parts cells that are joined by dashes, as in `2-8-3` or `2 - 8 - 3`. A board has one blank, so several dashes
/// cannot all be that.
pub(super) fn split_dashes(rows: &mut [Row]) {
    let dashes =
        |row: &Row| row.cells.iter().flat_map(|cell| cell.text.bytes()).filter(|&byte| byte == b'-').count();
    if !rows.iter().all(|row| dashes(row) > 0) || rows.iter().map(dashes).sum::<usize>() < 2 {
        return;
    }
    for row in rows {
        let is_spaced =
            row.cells.len() > 2 && row.cells.iter().skip(1).step_by(2).all(|cell| cell.text == "-");
        if is_spaced {
            row.cells = row.cells.iter().step_by(2).copied().collect();
        } else if row.cells.iter().all(|cell| cell.text != "-1") {
            row.cells = row.cells.iter().copied().flat_map(split_at_dashes).collect();
        }
    }
}
