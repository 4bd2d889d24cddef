//! Layouts and goals from text, and layouts from pictures. Each form has a reader in a file of its name.

mod arrows;
mod cars;
mod classic;
mod course;
mod goal;
mod grid;
mod hex;
mod kinds;
mod list;
mod name;
mod options;
mod picture;
mod source;
mod table;
mod titles;

use std::str::FromStr;

pub(super) use self::list::find_states;
pub use self::options::{Format, ReadOptions};
use self::source::{Source, Written};
use self::table::{Table, find_empty_cells};
use super::{Layout, Level, Puzzle};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::camera::board::is_picture;
use crate::input::{
    Dialect, Fit, Found, JsonRecord, Legend, Line, Row, Text, choose, read_decoded, read_grid, read_pair,
    refuse_cell_errors,
};
use crate::solver::Reading;

const ROLES: &[&str] = &["empty", "wall", "goal"];

/// Reads a start, in whichever form it is.
struct Starts<'a> {
    named: Option<Format>,
    legend: &'a Legend,
    has_goal: bool,
}

impl Dialect for Starts<'_> {
    type Grid = Written;

    fn read(&self, rows: Vec<Row>) -> Result<Found<Written>, Error> {
        titles::check_first_row(&rows)?;
        let table = &Table::of_rows(rows.clone(), self.legend).and_then(find_empty_cells);
        let is_named = self.named.is_some();
        let source = &Source { rows: &rows, table, legend: self.legend, has_goal: self.has_goal, is_named };
        let read = |format| match format {
            Format::Name => name::read(source),
            Format::Hex => hex::read(source),
            Format::Cars => cars::read(source),
            Format::Kinds => kinds::read(source),
            Format::Course => course::read(source),
            Format::Arrows => arrows::read(source),
            Format::Grid => grid::read(source),
            Format::Json | Format::Picture => Fit::No,
        };
        let (format, found) =
            choose(Format::ALL, self.named, read, |one, other| one.grid.layout == other.grid.layout)?;
        let table_mark =
            table.as_ref().ok().filter(|_| format != Format::Cars).and_then(|table| table.grid.empty_mark);
        Ok(found.map(|written| Written { format, empty_mark: written.empty_mark.or(table_mark), ..written }))
    }

    fn size(written: &Written) -> Size {
        written.layout.size
    }

    fn is_title(&self, line: Line, below: Option<&Written>) -> bool {
        titles::is_layout_title(line, below.map(|written| &written.layout))
    }
}

fn lines<'a>(text: &'a Text) -> Vec<Line<'a>> {
    text.lines().collect()
}

fn read_goal_text(text: &str, start: &Written, legend: &Legend) -> Result<Layout, Error> {
    let found = goal::read(&lines(&Text::new(text)), start, legend);
    Ok(found.map_err(|error| error.within(message!("input.in-goal")))?.grid)
}

/// The goal of a layout that draws none: a piece of a 4x5 board at the bottom centre.
fn usual_goal(start: &Layout, legend: &Legend) -> Result<Found<Layout>, Error> {
    let Some(label) = legend.symbol("goal") else {
        let goal = start
            .traditional_goal()
            .ok_or_else(|| error!(NeedsGoal, "blocks.needs-goal", size = start.size))?;
        return Ok(Found::plain(goal).noting([message!("blocks.usual-goal")]));
    };
    let goal = start
        .goal_at_exit(label)
        .ok_or_else(|| error!(NeedsGoal, "blocks.no-exit", label = excerpt(label)))?;
    Ok(Found::plain(goal).noting([message!("blocks.exit-goal", label = label)]))
}

/// Adds what the options and the form say to what was written.
fn complete(
    found: Found<(Written, Option<Layout>)>,
    options: &ReadOptions,
    legend: &Legend,
) -> Result<Reading<Puzzle>, Error> {
    let Found { grid: (start, written), mut notes } = found;
    if let Some(size) = options.size.filter(|&size| size != start.layout.size) {
        return Err(error!(SizeMismatch, "board.size-differs", found = start.layout.size, size = size));
    }
    let given = options.goal.as_deref().map(|text| read_goal_text(text, &start, legend)).transpose()?;
    if let (Some(written), Some(given)) = (&written, &given)
        && written != given
    {
        return Err(error!(
            BadOption,
            "input.two-goals",
            written = excerpt(&written.write(false)),
            given = excerpt(&given.write(false))
        ));
    }
    let chosen = written.or(given);
    notes.extend(start.level.filter(|_| chosen.is_none()).and_then(Level::remark));
    let goal = match chosen {
        Some(goal) => Found::plain(goal),
        None => start.goal.unwrap_or_else(|| usual_goal(&start.layout, legend))?,
    };
    notes.extend(goal.notes);
    if !start.layout.labels().contains(&".") {
        notes.push(message!("blocks.no-empty-cell"));
    }
    let lanes = start.format == Format::Cars || options.lanes == Some(true);
    let puzzle =
        Puzzle::with_lanes(start.layout, goal.grid, lanes)?.metric(options.metric.unwrap_or_default());
    Ok(Reading::new(puzzle, notes, start.format.name()))
}

fn read_record(
    record: &JsonRecord,
    options: &ReadOptions,
    legend: &Legend,
) -> Result<Reading<Puzzle>, Error> {
    let lanes = record.get("lanes").and_then(serde_json::Value::as_bool);
    let goal = record.goal();
    // A result of ours says whether there are lanes, and its start is always in our own form.
    let named = lanes.and(record.get("status")).map(|_| Format::Grid);
    let starts = Starts { named, legend, has_goal: goal.is_some() || options.goal.is_some() };
    let start = read_grid(&lines(&Text::new(&record.text("start").unwrap_or_default())), &starts)?;
    let goal = goal.map(|text| read_goal_text(&text, &start.grid, legend)).transpose()?;
    let options = ReadOptions {
        metric: options.metric.or(record.choice("metric")?),
        lanes: Some(lanes == Some(true) || options.lanes == Some(true)),
        ..options.clone()
    };
    let mut reading = complete(start.map(|start| (start, goal)), &options, legend)?;
    if lanes.is_none() && !reading.puzzle.has_lanes() && cars::is_car_park(&reading.puzzle.start()) {
        reading.notes.push(message!("blocks.lanes-unsaid"));
    }
    Ok(Reading { format: Format::Json.name().into(), ..reading })
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let legend = &Legend::parse(options.legend.as_deref(), ROLES)?;
    let named = options.format;
    if let Some(record) =
        JsonRecord::find(text, &["start"]).filter(|_| matches!(named, None | Some(Format::Json)))
    {
        return read_record(&record?, options, legend).map_err(Error::unplaced);
    }
    refuse_cell_errors(text)?;
    let paired = Starts { named, legend, has_goal: true };
    let alone = Starts { named, legend, has_goal: options.goal.is_some() };
    let read_goal = |lines: &[Line], start: &Written| goal::read(lines, start, legend);
    complete(read_pair(&lines(&Text::new(text)), &paired, &alone, read_goal)?, options, legend)
}

impl Puzzle {
    /// Reads a file's content: a picture, or text in any form and encoding that the command line reads.
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        if is_picture(bytes, options.format.map(|format| format == Format::Picture), options.corners)? {
            let legend = &Legend::parse(options.legend.as_deref(), ROLES)?;
            let reading =
                complete(picture::read(bytes, options, legend)?.map(|start| (start, None)), options, legend)?;
            return Ok(Reading { format: Format::Picture.name().into(), ..reading });
        }
        read_decoded(
            bytes,
            options.encoding.as_deref(),
            |text| read_text(text, options),
            |reading| &mut reading.notes,
        )
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a level's name, a code or a grid, then perhaps `->` and a goal.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_text(text, &ReadOptions::new())?.puzzle)
    }
}
