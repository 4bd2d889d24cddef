//! Layouts and goals from text.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::layout::{Layout, SOLDIER, check_size, plain_label};
use super::{Level, Metric, Puzzle, codes};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Line, Row, Text, decode, read_grid, read_pair, rectangle};
use crate::solver::Reading;

/// What is said about a puzzle besides its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BlocksSetup", optional_fields))]
#[serde(default)]
pub struct ReadOptions {
    pub(crate) goal: Option<String>,
    pub(crate) metric: Option<Metric>,
    pub(crate) lanes: Option<bool>,
}

impl ReadOptions {
    /// No options: the text says everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this goal: a [`Layout`], or the text of one. One in the puzzle's text must agree.
    pub fn goal(self, goal: impl ToString) -> Self {
        Self { goal: Some(goal.to_string()), ..self }
    }

    /// Counts moves this way.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// Keeps each piece to its long axis. A car board does so in any case.
    pub fn lanes(self, lanes: bool) -> Self {
        Self { lanes: Some(lanes), ..self }
    }
}

/// A layout, with what its form implies.
struct Written {
    layout: Layout,
    goal: Option<Layout>,
    lanes: bool,
    level: Option<&'static Level>,
}

impl From<Layout> for Written {
    fn from(layout: Layout) -> Self {
        Self { layout, goal: None, lanes: false, level: None }
    }
}

enum Layouts {
    Start,
    Goal,
}

fn label<'a>(cell: &Cell<'a>) -> &'a str {
    plain_label(cell.text)
}

fn words(row: &Row) -> String {
    row.cells.iter().map(|cell| cell.text).collect::<Vec<_>>().join(" ")
}

fn read_plain(text: &str, role: Layouts) -> Result<Layout, Error> {
    Ok(read_grid(&Text::new(text).lines().collect::<Vec<_>>(), &role)?.grid.layout)
}

/// A level's name, a hex code or a car board.
fn read_word(word: &str) -> Option<Result<Written, Error>> {
    let level = |level: &'static Level| {
        let goal =
            Some(level.goal).filter(|goal| !goal.is_empty()).map(|goal| read_plain(goal, Layouts::Goal));
        Ok(Written {
            layout: read_plain(level.start, Layouts::Start)?,
            goal: goal.transpose()?,
            lanes: false,
            level: Some(level),
        })
    };
    let cars = |grid: String| {
        read_plain(&grid, Layouts::Start).map(|layout| Written {
            goal: Some(codes::car_goal(&layout)),
            lanes: true,
            ..layout.into()
        })
    };
    let hex = || codes::read_hex(word).map(|layout| layout.map(Written::from));
    Level::named(word).map(level).or_else(hex).or_else(|| codes::car_grid(word).map(cars))
}

/// Whether the first of several rows is a title, and no row of the layout.
fn is_title_above(rows: &[Row], heading: &str) -> bool {
    // Anything shorter could be a row of labels.
    const SHORTEST_NAME: usize = 3;
    let length = heading.chars().count();
    // A spreadsheet pads its title with empty cells, which would pass for a row.
    let is_padded =
        rows[0].cells.len() == 1 && length > SHORTEST_NAME && rows.iter().any(|row| row.cells.len() > 1);
    let is_level = length >= SHORTEST_NAME && Level::named(heading).is_some();
    rows.len() > 1 && (is_padded || is_level)
}

/// Whether a lone row is a word or a phrase. A layout of one row would have an empty cell.
fn looks_like_name(row: &Row) -> bool {
    let has_empty_cell = row.spare > 1 || row.cells.iter().any(|cell| label(cell) == ".");
    row.cells.len() == 1 || !has_empty_cell
}

impl Dialect for Layouts {
    type Grid = Written;

    fn read(&self, mut rows: Vec<Row>) -> Result<Written, Error> {
        let heading = words(&rows[0]);
        if is_title_above(&rows, &heading) {
            return Err(refuse!(UnknownToken, "blocks.name-above", name = heading).at(rows[0].place));
        } else if let ([row], Self::Start) = (&rows[..], self) {
            if let Some(written) = read_word(&heading) {
                return written;
            } else if looks_like_name(row) {
                return Err(Level::unknown(&heading));
            }
        }
        // A lone row has no other to show its width, so several commas at its end are empty cells.
        if let [row] = &mut rows[..]
            && row.cells.len() > 1
            && row.spare > 1
        {
            row.fill_to(usize::MAX);
        }
        if rows.iter().all(|row| row.cells.len() <= 1) {
            rows.iter_mut().for_each(Row::split_characters);
        }
        let size = Size::new(rectangle(&mut rows)?, rows.len());
        check_size(size)?;
        let cells: Vec<Cell> = rows.into_iter().flat_map(|row| row.cells).collect();
        let labels: Vec<&str> = cells.iter().map(label).collect();
        let gather =
            || Layout::gather(size, cells.iter().map(|cell| cell.text), |index| Some(cells[index].place));
        let layout = match self {
            Self::Goal => gather()?,
            Self::Start => match codes::read_kinds(size, &labels) {
                Some(layout) => layout,
                None => gather()?.with_soldiers_numbered(),
            },
        };
        Ok(layout.into())
    }

    fn size(written: &Written) -> Size {
        written.layout.size
    }

    fn is_title(&self, row: &Row, below: Option<&Written>) -> bool {
        let heading = words(row).to_lowercase();
        if Level::named(&heading).is_some()
            || ["start", "goal", "target", "初始", "目标"].iter().any(|word| heading.contains(word))
        {
            return true;
        }
        let Some(Written { layout, .. }) = below else { return false };
        let mut row = row.clone();
        if row.cells.len() == 1 && !layout.has_long_labels() {
            row.split_characters();
        }
        // A line that is mostly the grid's own labels is a row with a slip in it.
        let is_known = |cell: &&Cell| {
            [".", "#", SOLDIER].contains(&label(cell))
                || layout.pieces.iter().any(|piece| &*piece.label == label(cell))
        };
        row.cells.len() != layout.size.width
            && row.cells.iter().filter(is_known).count() * 2 <= row.cells.len()
    }
}

fn read_goal(lines: &[Line], start: &Written) -> Result<Found<Layout>, Error> {
    let Found { grid: Written { layout, .. }, notes } = read_grid(lines, &Layouts::Goal)?;
    Ok(Found { grid: layout.as_goal_of(&start.layout)?, notes })
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let Found { grid: (start, written), mut notes } =
        read_pair(&Text::new(text).lines().collect::<Vec<_>>(), &Layouts::Start, read_goal)?;
    let read_given = |goal| {
        read_goal(&Text::new(goal).lines().collect::<Vec<_>>(), &start)
            .map_err(|error| error.within(message!("input.in-goal")))
    };
    let given = options.goal.as_deref().map(read_given).transpose()?.map(|found| found.grid);
    if let (Some(written), Some(given)) = (&written, &given)
        && written != given
    {
        return Err(refuse!(
            BadOption,
            "input.two-goals",
            written = excerpt(&written.write(false)),
            given = excerpt(&given.write(false))
        ));
    }
    let chosen = written.or(given);
    notes.extend(start.level.filter(|_| chosen.is_none()).and_then(Level::remark));
    let goal = match chosen.or(start.goal) {
        Some(goal) => goal,
        None => {
            notes.push(message!("blocks.usual-goal"));
            start.layout.usual_goal().ok_or_else(|| refuse!(NeedsGoal, "blocks.needs-goal"))?
        }
    };
    let puzzle = Puzzle::with_lanes(start.layout, goal, start.lanes || options.lanes == Some(true))?;
    Ok(Reading { puzzle: puzzle.metric(options.metric.unwrap_or_default()), notes })
}

impl Puzzle {
    /// Reads a file's content, in any form and encoding that the command line reads.
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        read_text(&decode(bytes)?, options)
    }
}

#[cfg(feature = "engine")]
impl crate::solver::Readable for Puzzle {
    type ReadOptions = ReadOptions;

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a level's name, a code or a grid, then perhaps `->` and a goal.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_text(text, &ReadOptions::new())?.puzzle)
    }
}
