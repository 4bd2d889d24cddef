//! A maze that is drawn a character a cell.

use std::borrow::Cow;

use super::alphabet::Alphabet;
use super::sheet::Symbols;
use super::titles::Expected;
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::input::{Found, Line, claimed_size, skipped_title};

/// It asks for a symbol to be shown as an emoji, and is no cell.
const EMOJI_STYLE: char = '\u{fe0f}';

/// One row. In ASCII it borrows the text, which may be hundreds of megabytes.
fn read_row<'a>(line: Line<'a>, alphabet: &Alphabet) -> Result<Symbols<'a>, Error> {
    let code = |(offset, symbol): (usize, &str)| {
        let unknown =
            || error!(UnknownToken, "maze.unknown-token", token = symbol).at(line.after(offset).place);
        alphabet.code(symbol, &mut Vec::new()).ok_or_else(unknown)
    };
    let cells = if line.text.is_ascii() {
        Cow::Borrowed(line.text.as_bytes())
    } else {
        line.text.match_indices(|character| character != EMOJI_STYLE).map(code).collect::<Result<_, _>>()?
    };
    Ok(Symbols { cells, numbers: Vec::new(), line: Some(line) })
}

fn read_rows<'a>(
    lines: &[Line<'a>],
    alphabet: &Alphabet,
    expected: &Expected,
) -> Result<Found<Vec<Symbols<'a>>>, Error> {
    let last = lines.len() - 1;
    let is_title = |text| expected.is_drawn_title(text, lines[last].text);
    let titles = lines[..last].iter().take_while(|line| line.is_blank() || is_title(line.text)).count();
    let (above, body) = lines.split_at(titles);
    let mut rows: Vec<Symbols> =
        body.iter().map(|&line| read_row(line, alphabet)).collect::<Result<_, _>>()?;
    let is_spaced = |row: &Symbols| row.cells.iter().skip(1).step_by(2).all(|&cell| cell == b' ');
    if rows.iter().all(is_spaced) {
        for row in &mut rows {
            row.cells = row.cells.iter().step_by(2).copied().collect();
        }
    }
    let titles = above.iter().filter(|line| !line.is_blank());
    Ok(Found::plain(rows).noting(titles.copied().map(skipped_title)))
}

pub(super) fn read<'a>(
    lines: &[Line<'a>],
    alphabet: &Alphabet,
    expected: &Expected,
) -> Result<Found<Vec<Symbols<'a>>>, Error> {
    if let [first, below @ ..] = lines
        && let (Some(claimed), Some(last)) = (claimed_size(first.text), below.last())
        // Digits as wide as the other rows may be costs, unless one is a 0 or a 1 among walls.
        && (first.text.len() != last.text.len() || first.text.contains(['0', '1']) && last.text.contains('#'))
    {
        let found = read_rows(below, alphabet, expected)?;
        let width = found.grid.iter().map(|row| row.cells.trim_ascii_end().len()).max().unwrap_or(0);
        if [[width, found.grid.len()], [found.grid.len(), width]].contains(&claimed) {
            return Ok(found.noting([message!("note.size-line", line = first.place.line)]));
        }
    }
    read_rows(lines, alphabet, expected)
}
