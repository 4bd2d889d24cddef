//! From a text to rows of symbols, a byte a cell: either drawn a character a cell, or separated like a table.

use std::borrow::Cow;

use super::marked::MarkedGrid;
use super::symbols::{Symbols, interpret, is_symbol, trim_matrix};
use super::titles::{is_heading, resembles_drawn_row, resembles_table_row};
use crate::base::error::{Error, ErrorCode, refuse};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Line, Row, Text, read_grid, rectangle};

/// The shared reader takes many bytes a cell, so a longer table is given to it a line at a time.
const MOST_TABLE_BYTES: usize = 2 << 20;
/// Room for the tallest map with a rule or an empty line after each row.
const MOST_LINES: usize = 40_000;
/// What only the last line of a table has: a separator, a closing bracket or quote, or the corner of a frame.
const TABLE_MARKS: [char; 12] = [',', ';', '\t', '|', '/', ']', '}', ')', '"', '+', '└', '╚'];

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
        // As spreadsheets and NumPy write a digit: `1.0`, `1E+00`.
        [b'0'..=b'9', b'.' | b'e' | b'E', ..] => {
            let value: f64 = text.parse().ok()?;
            let is_digit = value.fract() == 0.0 && value < 10.0;
            is_digit.then(|| b'0' + value as u8)
        }
        _ => None,
    }
}

impl Dialect for Tables<'_> {
    type Grid = Vec<Symbols<'static>>;

    fn read(&self, mut rows: Vec<Row>) -> Result<Self::Grid, Error> {
        if rows.iter().all(|row| row.cells.len() <= 1) {
            for row in &mut rows {
                row.split_characters();
            }
        }
        let mut cells = rows.iter().flat_map(|row| &row.cells);
        if let Some(cell) = cells.find(|cell| table_symbol(cell.text).is_none()) {
            return Err(unknown(cell.text).at(cell.place));
        }
        rectangle(&mut rows)?;
        let symbols = |row: &Row| Symbols {
            cells: row.cells.iter().filter_map(|cell| table_symbol(cell.text)).collect(),
            place: row.place,
        };
        Ok(rows.iter().map(symbols).collect())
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
        let words = row.cells.iter().filter(is_word).count();
        let filled = row.cells.iter().filter(|cell| !cell.text.is_empty()).count();
        words * 2 >= filled
    }
}

/// One drawn row. It borrows the text, which may be hundreds of megabytes.
fn read_drawn_row(line: Line<'_>, is_pacman: bool) -> Result<Symbols<'_>, Error> {
    let is_allowed = |byte: u8| is_symbol(byte) || (is_pacman && byte.is_ascii_graphic());
    if let Some(offset) = line.text.bytes().position(|byte| !is_allowed(byte)) {
        let rest = line.after(offset);
        let stranger: String = rest.text.chars().take(1).collect();
        return Err(unknown(&stranger).at(rest.place));
    }
    Ok(Symbols { cells: Cow::Borrowed(line.text.as_bytes()), place: line.place })
}

/// Reads a character a cell.
fn read_drawing(lines: &[Line], wall: u8) -> Result<MarkedGrid, Error> {
    let last = lines.len() - 1;
    let is_title = |text| is_heading(text) && !resembles_drawn_row(text, lines[last].text);
    let titles = lines[..last].iter().take_while(|line| line.is_blank() || is_title(line.text)).count();
    let (above, body) = lines.split_at(titles);
    let is_pacman = body[0].text.contains('%');
    let mut rows: Vec<Symbols> =
        body.iter().map(|&line| read_drawn_row(line, is_pacman)).collect::<Result<_, _>>()?;
    let is_spaced = |row: &Symbols| row.cells.iter().skip(1).step_by(2).all(|&cell| cell == b' ');
    if rows.iter().all(is_spaced) {
        for row in &mut rows {
            row.cells = row.cells.iter().step_by(2).copied().collect();
        }
    }
    let mut map = interpret(&rows, wall)?;
    for title in above.iter().filter(|line| !line.is_blank()) {
        map.notes.push(message!("note.title", title = excerpt(title.text.trim())));
    }
    Ok(map)
}

fn read_table(lines: &[Line], wall: u8) -> Result<MarkedGrid, Error> {
    let is_short = lines.iter().map(|line| line.text.len()).sum::<usize>() <= MOST_TABLE_BYTES;
    let mut rows = Vec::new();
    let mut notes = Vec::new();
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
            Err(error) if !is_short && error.code() == ErrorCode::EmptyInput => {}
            Err(error) => return Err(error),
        }
    }
    trim_matrix(&mut rows)?;
    let mut map = interpret(&rows, wall)?;
    map.notes.append(&mut notes);
    Ok(map)
}

/// Reads a drawing under a first line that gives its size, if the two agree.
fn read_sized_drawing(lines: &[Line], wall: u8) -> Option<MarkedGrid> {
    let (first, below) = lines.split_first()?;
    let claimed: Vec<usize> = first.text.split_whitespace().map_while(|word| word.parse().ok()).collect();
    if claimed.is_empty() || below.is_empty() {
        return None;
    }
    let mut map = read_drawing(below, wall).ok()?;
    let Size { width, height } = map.map.size();
    let agrees = match claimed[..] {
        [side] => side == width && side == height,
        _ => claimed == [width, height] || claimed == [height, width],
    };
    map.notes.push(message!("note.size-line", line = first.place.line));
    agrees.then_some(map)
}

/// The lines from the first that is filled to the last, without code fences.
fn filled_lines<'a>(text: &'a Text) -> Result<Vec<Line<'a>>, Error> {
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
    Ok(lines)
}

pub(super) fn read(text: &Text, wall: u8) -> Result<MarkedGrid, Error> {
    let lines = filled_lines(text)?;
    // The first line may be a title, so the last tells the form.
    let last = lines.last().ok_or_else(|| refuse!(EmptyInput, "input.empty"))?.text.trim_end();
    let is_spaced_matrix = last.contains(['0', '1']) && last.contains(' ') && !last.contains(['#', '%']);
    if is_spaced_matrix || last.contains(TABLE_MARKS) {
        return read_table(&lines, wall);
    }
    read_drawing(&lines, wall).or_else(|failure| read_sized_drawing(&lines, wall).ok_or(failure))
}
