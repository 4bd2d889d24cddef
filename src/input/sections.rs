//! Finds the grids in a text: past titles and size lines, and either side of an arrow or a gap.

use super::rows::read_rows;
use super::{Line, Row};
use crate::error::{Error, ErrorCode, refuse};
use crate::geometry::Size;
use crate::message::{Message, excerpt, message};

/// The most lines that may stand above a grid.
const MOST_TITLE_LINES: usize = 12;
/// The most gaps that are tried as the end of the start and the beginning of the goal.
const MOST_GAPS: usize = 130;

/// What a family makes of rows.
pub(crate) trait Dialect {
    type Grid;

    fn read(&self, rows: Vec<Row>) -> Result<Self::Grid, Error>;

    fn size(grid: &Self::Grid) -> Size;

    /// Whether a line cannot be a row. `grid` is what the lines below it make, if they make one.
    fn is_title(&self, row: &Row, grid: Option<&Self::Grid>) -> bool;
}

/// A grid with what was assumed to get it.
pub(crate) struct Found<G> {
    pub grid: G,
    pub notes: Vec<Message>,
}

fn skipped(title: Line) -> Message {
    message!("note.title", title = excerpt(title.text.trim_matches([' ', '\t', ',', ';', '"', '{'])))
}

/// The size that a first line of one or two numbers claims.
fn claimed_size(row: &Row) -> Option<(usize, usize)> {
    match row.cells[..] {
        [side] => side.text.parse().ok().map(|side| (side, side)),
        [first, second] => first.text.parse().ok().zip(second.text.parse().ok()),
        _ => None,
    }
}

/// Reads the one grid that `lines` hold.
pub(crate) fn read_grid<D: Dialect>(lines: &[Line], dialect: &D) -> Result<Found<D::Grid>, Error> {
    let (mut notes, mut body) = (Vec::new(), Vec::with_capacity(lines.len()));
    for &line in lines.iter().filter(|line| !line.is_rule()) {
        let labelled = line.split_label();
        notes.extend(labelled.map(|(label, _)| skipped(label)));
        let rest = labelled.map_or(line, |(_, rest)| rest);
        let is_spacing = rest.is_vacant()
            && (body.is_empty() || labelled.is_some() || rest.text.trim_matches(' ').is_empty());
        if !is_spacing {
            body.push(rest);
        }
    }
    let read = |lines: &[Line]| match read_rows(lines) {
        rows if rows.is_empty() => Err(refuse!(EmptyInput, "input.empty")),
        rows => dialect.read(rows),
    };
    let mut failure = match read(&body) {
        Ok(grid) => return Ok(Found { grid, notes }),
        Err(failure) => failure,
    };
    for count in 1..body.len().min(MOST_TITLE_LINES + 1) {
        let (above, below) = (&body[..count], read(&body[count..]));
        let explain = |line: &Line| {
            let rows = read_rows(std::slice::from_ref(line));
            let size = below.as_ref().ok().map(D::size);
            let agrees = |(a, b)| size == Some(Size::new(a, b)) || size == Some(Size::new(b, a));
            match &rows[..] {
                [] => Some(None),
                [row] if claimed_size(row).is_some_and(agrees) => {
                    Some(Some(message!("note.size-line", line = line.place.line)))
                }
                rows if rows.iter().any(|row| dialect.is_title(row, below.as_ref().ok())) => {
                    Some(Some(skipped(*line)))
                }
                _ => None,
            }
        };
        match (above.iter().map(explain).collect::<Option<Vec<_>>>(), below) {
            (Some(assumed), Ok(grid)) => {
                notes.extend(assumed.into_iter().flatten());
                return Ok(Found { grid, notes });
            }
            // Under a plain title, the fault to report is the grid's own.
            (Some(_), Err(below)) if below.code() != ErrorCode::EmptyInput => failure = below,
            _ => {}
        }
    }
    Err(failure)
}

/// Splits lines at the first `->`.
fn split_at_arrow<'a>(lines: &[Line<'a>]) -> Option<(Vec<Line<'a>>, Vec<Line<'a>>)> {
    lines.iter().enumerate().find_map(|(index, line)| {
        let (start, length) = match line.text.find('>') {
            Some(tip) => Some(line.text[..tip].trim_end_matches(['-', '=']).len())
                .filter(|&start| start < tip)
                .map(|start| (start, tip + 1 - start))?,
            None if line.text.is_ascii() => return None,
            None => (line.text.find(['→', '⇒'])?, '→'.len_utf8()),
        };
        let before = [&lines[..index], &[line.before(start)]].concat();
        Some((before, [&[line.after(start + length)], &lines[index + 1..]].concat()))
    })
}

/// Gives each label its own line, so that `{"start": […], "goal": […]}` has a gap between its boards.
fn split_labels<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let cut = |line: Line| {
        let (label, rest) = line.split_label()?;
        let second = rest
            .split_label()?
            .0
            .text
            .rfind([',', ';', ']', '}'])
            .or_else(|| rest.split_label()?.0.text.trim_end().rfind(' '))?;
        Some(label.text.len() + 1 + second + 1)
    };
    let halves = |&line: &Line<'a>| match cut(line) {
        Some(offset) => [Some(line.before(offset)), Some(line.after(offset))],
        None => [Some(line), None],
    };
    lines.iter().flat_map(halves).flatten().collect()
}

fn is_headed_goal(lines: &[Line]) -> bool {
    let heading = lines.iter().find(|line| !line.is_vacant()).map(|line| line.text.to_lowercase());
    heading.is_some_and(|text| {
        let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
        says(&["goal", "target", "final", "目标", "终"]) && !says(&["start", "initial", "初始", "起"])
    })
}

/// Reads a start, and the goal too if the text holds one. `read_goal` is given the start to go by.
pub(crate) fn read_pair<D: Dialect, G>(
    lines: &[Line],
    dialect: &D,
    read_goal: impl Fn(&[Line], &D::Grid) -> Result<Found<G>, Error>,
) -> Result<Found<(D::Grid, Option<G>)>, Error> {
    let with_goal = |mut start: Found<D::Grid>, goal: &[Line]| {
        let goal = read_goal(goal, &start.grid).map_err(|error| error.within(message!("input.in-goal")))?;
        start.notes.extend(goal.notes);
        Ok(Found { grid: (start.grid, Some(goal.grid)), notes: start.notes })
    };
    if let Some((start, goal)) = split_at_arrow(lines) {
        return with_goal(read_grid(&start, dialect)?, &goal);
    }
    let mut goal_failure = None;
    if lines.len() > 1 || lines.iter().any(|line| line.text.contains([':', '='])) {
        let lines = split_labels(lines);
        let is_gap = |&index: &usize| {
            let line: Line = lines[index];
            let is_heading = || read_rows(&[line]).iter().any(|row| dialect.is_title(row, None));
            let opens_part =
                line.is_vacant() || !line.is_rule() && (line.split_label().is_some() || is_heading());
            opens_part && !lines[index - 1].is_vacant() && !lines[index..].iter().all(|line| line.is_vacant())
        };
        for gap in (1..lines.len()).filter(is_gap).take(MOST_GAPS) {
            let (first, second) = lines.split_at(gap);
            let (start, goal) = if is_headed_goal(first) && !is_headed_goal(second) {
                (second, first)
            } else {
                (first, second)
            };
            match read_grid(start, dialect).map(|start| with_goal(start, goal)) {
                Ok(Ok(pair)) => return Ok(pair),
                Ok(Err(failure)) => goal_failure = Some(failure),
                Err(_) => {}
            }
        }
    }
    match read_grid(lines, dialect) {
        Ok(Found { grid, notes }) => Ok(Found { grid: (grid, None), notes }),
        Err(failure) => Err(goal_failure.unwrap_or(failure)),
    }
}
