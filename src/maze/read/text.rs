//! From a text to rows of symbols, a byte a cell: either drawn a character a cell, or separated like a table.

use std::borrow::Cow;

use super::marked::MarkedGrid;
use super::symbols::{Symbols, interpret, is_symbol, trim_matrix};
use super::titles::{is_heading, resembles_drawn_row, resembles_table_row};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Line, Row, Text, read_grid, rectangle};

/// The shared reader takes many bytes a cell, so a longer table is given to it a line at a time.
const MOST_TABLE_BYTES: usize = 2 << 20;
const MOST_LINES: usize = 40_000;

fn unknown(text: &str) -> Error {
    refuse!(UnknownToken, "maze.unknown-token", token = excerpt(text))
}

/// Reads rows whose cells are separated, or are run together between `/`.
struct Tables<'a> {
    lines: &'a [Line<'a>],
}

fn table_symbol(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [] => Some(b' '),
        &[symbol] => is_symbol(symbol).then_some(symbol),
        [b'0'..=b'9', b'.' | b'e' | b'E', ..] => text
            .parse::<f64>()
            .ok()
            .filter(|value| value.fract() == 0.0 && *value < 10.0)
            .map(|value| b'0' + value as u8),
        _ => None,
    }
}

impl Dialect for Tables<'_> {
    type Grid = Vec<Symbols<'static>>;

    fn read(&self, mut rows: Vec<Row>) -> Result<Self::Grid, Error> {
        if rows.iter().all(|row| row.cells.len() <= 1) {
            rows.iter_mut().for_each(Row::split_characters);
        }
        if let Some(cell) =
            rows.iter().flat_map(|row| &row.cells).find(|cell| table_symbol(cell.text).is_none())
        {
            return Err(unknown(cell.text).at(cell.place));
        }
        rectangle(&mut rows)?;
        Ok(rows
            .iter()
            .map(|row| Symbols {
                cells: row.cells.iter().filter_map(|cell| table_symbol(cell.text)).collect(),
                place: row.place,
            })
            .collect())
    }

    fn size(rows: &Self::Grid) -> Size {
        Size::new(rows[0].cells.len(), rows.len())
    }

    fn is_title(&self, row: &Row, below: Option<&Self::Grid>) -> bool {
        // The whole line is judged, because a slash, as in `N/A`, parts it into several rows.
        if let Some(line) = self.lines.iter().find(|line| line.place.line == row.place.line)
            && let Some(rows) = below
        {
            let margin = rows.iter().map(Symbols::indent).min().unwrap_or(0);
            let width = Self::size(rows).width - margin;
            if resembles_table_row(line.text, width, |cell| table_symbol(cell).is_some()) {
                return false;
            }
        }
        let is_word = |cell: &&Cell| table_symbol(cell.text).is_none() && is_heading(cell.text);
        row.cells.iter().filter(is_word).count() * 2
            >= row.cells.iter().filter(|cell| !cell.text.is_empty()).count()
    }
}

/// Reads a character a cell. The rows borrow the text, which may be hundreds of megabytes.
fn read_drawing<'a>(lines: &[Line<'a>], wall: u8) -> Result<MarkedGrid, Error> {
    let last = lines.len() - 1;
    let is_title = |text| is_heading(text) && !resembles_drawn_row(text, lines[last].text);
    let titles = lines[..last].iter().take_while(|line| line.is_blank() || is_title(line.text)).count();
    let (above, body) = lines.split_at(titles);
    let is_pacman = body[0].text.contains('%');
    let symbols = |line: &Line<'a>| match line
        .text
        .bytes()
        .position(|byte| !(is_symbol(byte) || is_pacman && byte.is_ascii_graphic()))
    {
        Some(stranger) => Err(unknown(&line.text[stranger..].chars().take(1).collect::<String>())
            .at(line.after(stranger).place)),
        None => Ok(Symbols { cells: Cow::Borrowed(line.text.as_bytes()), place: line.place }),
    };
    let mut rows: Vec<Symbols> = body.iter().map(symbols).collect::<Result<_, _>>()?;
    if rows.iter().all(|row| row.cells.iter().skip(1).step_by(2).all(|&cell| cell == b' ')) {
        rows.iter_mut().for_each(|row| row.cells = row.cells.iter().step_by(2).copied().collect());
    }
    let mut map = interpret(&rows, wall)?;
    map.notes.extend(
        above
            .iter()
            .filter(|line| !line.is_blank())
            .map(|line| message!("note.title", title = excerpt(line.text.trim()))),
    );
    Ok(map)
}

fn read_table(lines: &[Line], wall: u8) -> Result<MarkedGrid, Error> {
    let is_short = lines.iter().map(|line| line.text.len()).sum::<usize>() <= MOST_TABLE_BYTES;
    let (mut rows, mut notes) = (Vec::new(), Vec::new());
    for part in lines.chunks(if is_short { lines.len() } else { 1 }) {
        if part[0].text.len() > MOST_TABLE_BYTES {
            return Err(
                refuse!(TooLarge, "maze.long-line", megabytes = MOST_TABLE_BYTES >> 20).at(part[0].place)
            );
        }
        match read_grid(part, &Tables { lines: part }) {
            Ok(Found { grid, notes: assumed }) => {
                rows.extend(grid);
                notes.extend(assumed);
            }
            Err(error) if !is_short && error.code() == crate::ErrorCode::EmptyInput => {}
            Err(error) => return Err(error),
        }
    }
    trim_matrix(&mut rows)?;
    let mut map = interpret(&rows, wall)?;
    map.notes.append(&mut notes);
    Ok(map)
}

pub(super) fn read(text: &Text, wall: u8) -> Result<MarkedGrid, Error> {
    let is_fence = |line: &Line| line.text.trim_start().starts_with("```");
    let mut lines: Vec<Line> = text
        .lines()
        .filter(|line| !is_fence(line))
        .skip_while(|line| line.is_blank())
        .take(MOST_LINES + 2)
        .collect();
    // What follows the last line's end is no line.
    lines.pop_if(|line| line.text.is_empty());
    if lines.len() > MOST_LINES {
        return Err(refuse!(TooLarge, "maze.many-lines", most = MOST_LINES));
    }
    lines.truncate(lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1));
    let last = lines.last().ok_or_else(|| refuse!(EmptyInput, "input.empty"))?.text.trim_end();
    let is_spaced_matrix = last.contains(['0', '1']) && last.contains(' ') && !last.contains(['#', '%']);
    if is_spaced_matrix || last.contains([',', ';', '\t', '|', '/', ']', '}', ')', '"', '+', '└', '╚']) {
        return read_table(&lines, wall);
    }
    read_drawing(&lines, wall).or_else(|failure| {
        let claimed: Vec<usize> =
            lines[0].text.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let agrees = |map: &MarkedGrid| {
            let Size { width, height } = map.grid.size;
            claimed == [width, height] || claimed == [height, width] || claimed == [width] && width == height
        };
        let below =
            (lines.len() > 1 && !claimed.is_empty()).then(|| read_drawing(&lines[1..], wall).ok()).flatten();
        let mut map = below.filter(agrees).ok_or(failure)?;
        map.notes.push(message!("note.size-line", line = lines[0].place.line));
        Ok(map)
    })
}
