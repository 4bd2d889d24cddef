//! The cells of a log: a search's expansions, or a path.

use std::ops::Range;

use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::input::Found;
use crate::input::log::{Log, Mention, Mentions};
use crate::maze::grid::CellId;
use crate::maze::{Cells, Puzzle};

/// What programs call a cell's two numbers.
const AXES: [&str; 11] = ["x", "y", "r", "c", "i", "j", "row", "col", "column", "行", "列"];

/// A cell as it was printed, which may be outside the maze on any side.
type Pair = (isize, isize);

/// A whole number of a line.
struct Whole {
    value: isize,
    /// Its bytes, with those of any name of an axis before it.
    span: Range<usize>,
    has_axis: bool,
}

fn whole_numbers(line: &str) -> Vec<Whole> {
    let mut numbers = Vec::new();
    for digits in line.split(|next: char| !next.is_ascii_digit() && next != '.') {
        let start = digits.as_ptr().addr() - line.as_ptr().addr();
        // In `0,0-0,1` the dash only parts two cells.
        let before_sign = line[..start].strip_suffix('-');
        let is_negative = before_sign.is_some_and(|before| {
            before.is_empty() || before.ends_with([' ', '\t', ',', '(', '[', '{', '=', ':', '>'])
        });
        let span = start - usize::from(is_negative)..start + digits.len();
        let (start, digits) = (span.start, &line[span]);
        let before = line[..start].trim_end_matches([' ', '=', ':', '"', '\'']);
        let name = before.rsplit(|next: char| !next.is_alphabetic()).next().unwrap_or_default();
        // NumPy prints `np.int64(3)`.
        let Some(value) = digits.trim_end_matches('.').parse().ok().filter(|_| name != "int") else {
            continue;
        };
        let has_axis = AXES.iter().any(|axis| axis.eq_ignore_ascii_case(name));
        let mut span = if has_axis { before.len() - name.len() } else { start }..start + digits.len();
        if let Some(wrapper) =
            ["np.int64(", "np.int32("].iter().find(|&wrapper| line[..start].ends_with(wrapper))
        {
            span = start - wrapper.len()..span.end + usize::from(line[span.end..].starts_with(')'));
        }
        numbers.push(Whole { value, span, has_axis });
    }
    numbers
}

/// The pairs of a line that are most plainly cells: named ones or those alone in brackets, else those joined by a
/// comma, else its numbers two by two.
fn pairs_in(line: &str) -> Vec<(Range<usize>, Pair)> {
    let numbers = whole_numbers(line);
    let gap = |first: &Whole, second: &Whole| &line[first.span.end..second.span.start];
    let is_joined =
        |first: &Whole, second: &Whole| gap(first, second).chars().all(|next| " \t,;\"'".contains(next));
    let is_marked = |run: &&[Whole]| {
        let is_bracketed = || {
            line[..run[0].span.start].trim_end().ends_with(['(', '[', '{', '<'])
                && line[run[1].span.end..].trim_start().starts_with([')', ']', '}', '>'])
        };
        run.len() == 2 && (run[0].has_axis && run[1].has_axis || is_bracketed())
    };
    let marked = Vec::from_iter(numbers.chunk_by(is_joined).filter(is_marked));
    let by_comma = Vec::from_iter(
        numbers.chunk_by(|first, second| gap(first, second) == ",").filter(|run| run.len() == 2),
    );
    let even =
        numbers.chunk_by(is_joined).filter(|run| run.len() % 2 == 0).flat_map(|run| run.chunks(2)).collect();
    let pairs = [marked, by_comma, even].into_iter().find(|pairs| !pairs.is_empty()).unwrap_or_default();
    pairs
        .into_iter()
        .map(|pair| (pair[0].span.start..pair[1].span.end, (pair[0].value, pair[1].value)))
        .collect()
}

/// The cells as the map writes them. If that was not chosen, they are read as column,row, and again as row,column,
/// which most programs print.
pub(in crate::maze) fn find_cells<S>(
    log: &Log,
    puzzle: &Puzzle,
    state_at: fn(CellId) -> S,
) -> Result<Mentions<S>, Error> {
    let mut pairs = Vec::new();
    for (index, line) in log.lines.iter().enumerate() {
        pairs.extend(pairs_in(&line.bare).into_iter().map(|(span, pair)| (index, span, pair)));
        Log::check_count(pairs.len())?;
    }
    let floor_at = |&(first, second): &Pair, is_row_first: bool, origin: isize| {
        let (x, y) = if is_row_first { (second, first) } else { (first, second) };
        let cell = (x.checked_sub(origin)?.try_into().ok()?, y.checked_sub(origin)?.try_into().ok()?);
        puzzle.map.cost(cell).map(|_| puzzle.map.grid.id(cell))
    };
    let counts_from_one = |is_row_first| {
        let mut cells = pairs.iter().map(|(.., pair)| floor_at(pair, is_row_first, 1));
        cells.clone().all(|cell| cell.is_some()) && cells.any(|cell| cell == Some(puzzle.start))
    };
    let chosen = puzzle.map.chosen_cells();
    let origin = isize::from(chosen == Some(Cells::RowColumnFromOne));
    let key = if origin == 0 && (counts_from_one(false) || counts_from_one(true)) {
        "maze.counted-from-one"
    } else {
        "maze.not-floor"
    };
    let read = |is_row_first: bool| {
        let mention = |(index, span, pair): &(usize, Range<usize>, Pair)| {
            let state = floor_at(pair, is_row_first, origin)
                .ok_or_else(|| error!(OnWall, key, x = pair.0, y = pair.1));
            Mention::new(*index, span.clone(), state)
        };
        Found::plain(Vec::from_iter(pairs.iter().map(mention)))
            .noting((is_row_first && chosen.is_none()).then(|| message!("maze.row-first")))
    };
    // The order that fits the maze better comes first, so that its faults are the ones reported.
    let mut readings = match chosen {
        Some(cells) => vec![read(cells != Cells::ColumnRow)],
        None => vec![read(false), read(true)],
    };
    readings.sort_by_key(|Found { grid: cells, .. }| {
        let lacks_start =
            !cells.iter().take(2).any(|cell| cell.state.as_ref().is_ok_and(|&cell| cell == puzzle.start));
        (cells.iter().filter(|cell| cell.state.is_err()).count(), lacks_start)
    });
    let as_states = |cells: Vec<Mention<CellId>>| cells.into_iter().map(|cell| cell.map(state_at)).collect();
    Ok(readings.into_iter().map(|found| found.map(as_states)).collect())
}
