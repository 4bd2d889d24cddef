//! Finds the boards in a log, each on one line or a row under a row, whatever words and values stand around them.

use std::ops::Range;

use super::lines::{Log, LogLine, Mention};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::input::lines::Line;

/// What a family knows about its boards.
pub(crate) trait BoardReader {
    type State;

    fn size(&self) -> Size;

    /// Whether a word may be one cell.
    fn is_cell(&self, word: &str) -> bool;

    /// Whether a word that is as long as a row or a board is its cells run together.
    fn is_run(&self, word: &str) -> bool;

    /// The state with these cells, where an empty text is a blank that was printed as a space.
    fn read(&self, cells: &[&str]) -> Result<Self::State, Error>;
}

#[derive(Clone)]
struct Cell<'a> {
    text: &'a str,
    span: Range<usize>,
}

/// Cells with no word between them.
type Stretch<'a> = Vec<Cell<'a>>;

/// Whether what stands between two cells shows an empty one: `' '`, `|   |` or `, ,`.
fn shows_blank(gap: &str, is_inside: bool) -> bool {
    let squeezed = gap.replace([' ', '\t'], "");
    let quotes = squeezed.matches(['\'', '"']).count();
    let has_empty_quotes =
        quotes > 1 + usize::from(is_inside) && (squeezed.contains("''") || squeezed.contains("\"\""));
    has_empty_quotes || squeezed.contains("||") && !gap.contains("||") || is_inside && squeezed.contains(",,")
}

/// The words of a line, each with its offset.
fn words<'a>(line: &'a str, reader: &impl BoardReader) -> impl Iterator<Item = (usize, &'a str)> {
    let is_gap = |character: char| character.is_whitespace() || ",;:=|/()[]{}<>\"'`→".contains(character);
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let parts = move |word: &'a str| {
        // An arrow begins with a dash.
        let word = if line[offset(word) + word.len()..].starts_with('>') {
            word.trim_end_matches('-')
        } else {
            word
        };
        // Chinese has no space between a sentence and the board after it.
        let cells = word.trim_start_matches(|next: char| {
            next > '\u{2e80}' && !reader.is_cell(next.encode_utf8(&mut [0; 4]))
        });
        [&word[..word.len() - cells.len()], cells]
    };
    // NumPy wraps each number in the name of its type.
    let words =
        line.split(is_gap).flat_map(parts).filter(|word| !word.is_empty() && !word.starts_with("np."));
    words.map(move |word| (offset(word), word))
}

fn stretches<'a>(line: &'a str, reader: &impl BoardReader) -> Vec<Stretch<'a>> {
    let blank_at = |offset: usize| Cell { text: "", span: offset..offset };
    let mut stretches = Vec::new();
    let mut stretch = Stretch::new();
    let mut end = 0;
    for (start, word) in words(line, reader) {
        stretch.extend(shows_blank(&line[end..start], !stretch.is_empty()).then(|| blank_at(end)));
        end = start + word.len();
        let cell_at = |(offset, text): (usize, &'a str)| Cell {
            text,
            span: start + offset..start + offset + text.len(),
        };
        let is_long = [reader.size().width, reader.size().cells()].contains(&word.chars().count());
        if reader.is_run(word) && (is_long || !reader.is_cell(word)) {
            stretch.extend(word.match_indices(|_| true).map(cell_at));
        } else if reader.is_cell(word) {
            stretch.push(cell_at((0, word)));
        } else if !stretch.is_empty() {
            stretches.push(std::mem::take(&mut stretch));
        }
    }
    stretch.extend(shows_blank(&line[end..], false).then(|| blank_at(end)));
    stretches.extend((!stretch.is_empty()).then_some(stretch));
    stretches
}

fn span_of(cells: &[Cell]) -> Range<usize> {
    cells[0].span.start..cells[cells.len() - 1].span.end
}

fn read_cells<R: BoardReader>(cells: &[Cell], reader: &R) -> Result<R::State, Error> {
    reader.read(&Vec::from_iter(cells.iter().map(|cell| cell.text)))
}

/// Adds the boards that are written in one stretch. A few numbers may stand before or after each.
fn find_in_line<R: BoardReader>(
    line: &str,
    index: usize,
    mut cells: &[Cell],
    reader: &R,
    found: &mut Vec<Mention<R::State>>,
) {
    const MAX_SKIPPED: usize = 5;
    let count = reader.size().cells();
    // In `(5, [1, 2, 3, 4, 6, 7, 8, 0, 5])` only the brackets show which nine are the board.
    let enclosure = |board: &[Cell]| {
        let span = span_of(board);
        let opens = line[..span.start].trim_end_matches(['\'', '"']).ends_with(['[', '(', '{']);
        let closes = line[span.end..].trim_start_matches(['\'', '"']).starts_with([']', ')', '}']);
        let splits_run = line[..span.start].ends_with(|next: char| next.is_ascii_alphanumeric())
            || line[span.end..].starts_with(|next: char| next.is_ascii_alphanumeric());
        (!splits_run, opens && closes)
    };
    while cells.len() + 1 >= count {
        let boards = || cells.windows(count).take(MAX_SKIPPED + 1).enumerate();
        let mut valid = Vec::from_iter(boards().filter_map(|(skipped, board)| {
            Some((enclosure(board), skipped, read_cells(board, reader).ok()?))
        }));
        valid.retain(|(enclosure, ..)| enclosure.0);
        let best = valid.iter().map(|(enclosure, ..)| *enclosure).max();
        valid.retain(|(enclosure, ..)| Some(*enclosure) == best);
        let is_whole = |skipped: usize| skipped == 0 && cells.len().is_multiple_of(count);
        let is_clear = valid.len() == 1 || valid.first().is_some_and(|&(_, skipped, _)| is_whole(skipped));
        let Some((_, skipped, state)) = valid.into_iter().next().filter(|_| is_clear) else {
            let fault = read_cells(&cells[..count.min(cells.len())], reader).err();
            let fault = fault.unwrap_or_else(|| error!(Ambiguous, "log.extra-numbers"));
            return found.push(Mention::new(index, span_of(cells), Err(fault)));
        };
        found.push(Mention::new(index, span_of(&cells[skipped..skipped + count]), Ok(state)));
        cells = &cells[skipped + count..];
    }
}

/// Puts a blank into each short row, under the first cell of a full row that it has nothing under.
fn fill_gaps(rows: &mut [(usize, Stretch)], width: usize) {
    let full = Vec::from_iter(rows.iter().map(|(_, row)| row.clone()).filter(|row| row.len() == width));
    let overlaps = |first: &Cell, second: &Cell| {
        first.span.start < second.span.end && second.span.start < first.span.end
    };
    let Some(model) = full.first() else { return };
    let are_aligned = full.iter().all(|row| row.iter().zip(model).all(|(cell, above)| overlaps(cell, above)));
    for (_, row) in rows.iter_mut().filter(|(_, row)| row.len() < width) {
        let gap = if are_aligned {
            row.iter().zip(model).position(|(cell, above)| !overlaps(cell, above))
        } else {
            // The rows were joined by single spaces, so the blank is where there are more.
            let ends = [model[0].span.start].into_iter().chain(row.iter().map(|cell| cell.span.end + 1));
            row.iter().zip(ends).position(|(cell, end)| cell.span.start > end)
        };
        let gap = gap.unwrap_or(row.len());
        let place = row[gap.min(row.len() - 1)].span.start;
        row.insert(gap, Cell { text: "", span: place..place });
    }
}

/// The stretch of a line that may be a row, with one cell missing at most.
fn row_in<'a>(line: &'a LogLine, reader: &impl BoardReader) -> Option<Stretch<'a>> {
    let width = reader.size().width;
    let longest = stretches(&line.bare, reader).into_iter().max_by_key(Vec::len)?;
    (longest.len() <= width && longest.len() + 1 >= width).then_some(longest)
}

/// The board whose first row is at `index`, or the rows there if they are most of one.
fn find_in_rows<R: BoardReader>(log: &Log, index: usize, reader: &R) -> Option<Mention<R::State>> {
    let Size { width, height } = reader.size();
    let is_drawn_rule = |line: &LogLine| Line { text: &line.bare, place: line.place }.is_rule();
    let below = log.lines.iter().enumerate().skip(index).take(2 * height);
    let lines =
        below.filter(|&(other, line)| other == index || !is_drawn_rule(line) && !line.bare.trim().is_empty());
    let mut rows =
        Vec::from_iter(lines.map_while(|(index, line)| Some((index, row_in(line, reader)?))).take(height));
    let full = rows.iter().filter(|(_, row)| row.len() == width).count();
    let is_most = rows.len() == height && full > 0 || full > 1 && full + 1 == height;
    if !is_most {
        return None;
    }
    fill_gaps(&mut rows, width);
    let cells = Vec::from_iter(rows.iter().flat_map(|(_, row)| row.iter().cloned()));
    let lines = index..rows[rows.len() - 1].0 + 1;
    Some(Mention { lines, span: span_of(&rows[0].1), state: read_cells(&cells, reader).map_err(Box::new) })
}

pub(crate) fn find_boards<R: BoardReader>(log: &Log, reader: &R) -> Result<Vec<Mention<R::State>>, Error> {
    let mut found = Vec::new();
    let mut index = 0;
    while let Some(line) = log.lines.get(index) {
        let before = found.len();
        for stretch in stretches(&line.bare, reader)
            .iter()
            .filter(|stretch| stretch.len() > reader.size().width || reader.size().height == 1)
        {
            find_in_line(&line.bare, index, stretch, reader, &mut found);
        }
        Log::check_count(found.len())?;
        let board =
            (found.len() == before && !log.is_column).then(|| find_in_rows(log, index, reader)).flatten();
        // Numbers in a heading can look like a row, and then the board begins on the next line.
        let is_heading = |board: &Mention<R::State>| {
            let has_board_below =
                find_in_rows(log, index + 1, reader).is_some_and(|below| below.state.is_ok());
            board.state.is_err() && has_board_below
        };
        match board.filter(|board| !is_heading(board)) {
            Some(board) => {
                index = board.lines.end;
                found.push(board);
            }
            None => index += 1,
        }
    }
    Ok(found)
}
