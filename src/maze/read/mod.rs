//! Mazes from files. The content tells the form, and each form has a reader in a file of its name.

mod alphabet;
mod berkeley;
mod costs;
mod drawing;
mod ends;
mod esri;
mod format;
mod forms;
mod labels;
mod layout;
mod lines;
mod list;
mod marked;
mod marks;
mod matrix;
mod micromouse;
mod moving_ai;
mod npy;
mod options;
mod pacman;
mod picture;
#[cfg(feature = "pictures")]
mod ros;
mod scenario;
mod sheet;
mod source;
mod symbols;
mod table;
mod text;
mod titles;

use std::path::PathBuf;
use std::str::FromStr;

pub use self::format::Format;
pub use self::labels::Labels;
pub(super) use self::list::find_cells;
use self::marked::{MarkedGrid, Point};
pub use self::options::ReadOptions;
pub use self::options::read_point;
pub(crate) use self::picture::*;
pub use self::scenario::scenario_map_name;
use super::grid::WALL;
use super::{Map, Puzzle};
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::solver::Reading;

/// The one cell that is marked, or the refusal with the key `several`, or else `missing`.
fn only_mark(marked: &[Point], map: &Map, several: &'static str, missing: Error) -> Result<Point, Error> {
    let write = |cell: Point| map.name_cell(cell);
    match *marked {
        [] => Err(missing),
        [only] => Ok(only),
        [first, second, ..] => {
            Err(error!(SeveralEnds, several, first = write(first), second = write(second)))
        }
    }
}

/// The picture that a file names, if it is a ROS map.
pub(super) fn ros_picture(bytes: &[u8]) -> Option<PathBuf> {
    #[cfg(feature = "pictures")]
    let picture = ros::picture;
    #[cfg(not(feature = "pictures"))]
    let picture = |_| None;
    Some(bytes).filter(|bytes| forms::is_ros_map(bytes)).and_then(picture)
}

/// The map under the options' rules.
fn with_rules(map: &Map, options: &ReadOptions) -> Result<Map, Error> {
    if options.world && map.world.is_none() {
        return Err(error!(BadOption, "maze.world-needs-ros"));
    }
    let rule = options.diagonals.unwrap_or(map.rule);
    let mut map = Map { cells: options.cells, has_tuples: options.has_tuples, ..map.clone().diagonals(rule) };
    if let Some(radius) = options.radius {
        map = map.inflated(radius / map.world.map_or(1.0, |world| world.resolution))?;
    }
    options.diagonal_cost.into_iter().try_fold(map, Map::diagonal_cost)
}

/// The map under the options' rule, with the ends that they give, or else those that the file marks or shows.
fn read_with_ends(bytes: &[u8], options: &ReadOptions) -> Result<(Format, MarkedGrid), Error> {
    let decimal_end = options.from.iter().chain(&options.to).find(|end| end.contains('.'));
    if options.world && !forms::is_ros_map(bytes) {
        return Err(error!(BadOption, "maze.world-needs-ros"));
    } else if let Some(end) = decimal_end.filter(|_| !options.world && forms::is_ros_map(bytes)) {
        return Err(error!(BadOption, "maze.ros-needs-world", text = crate::base::text::excerpt(end)));
    }
    let options = &options.with_plain_ends()?;
    let (format, MarkedGrid { map: as_read, mut ends, mut notes, visit, search }) =
        forms::read(bytes, options)?;
    let map = with_rules(&as_read, options)?;
    let locate = |text: &String| map.world.map_or_else(|| read_point(text), |world| world.read(text));
    let given = [Vec::from_iter(&options.from), options.earlier_goals.iter().chain(&options.to).collect()];
    // Where every goal is asked for, those that are given join the marked ones. A picture's are only guessed.
    let keeps_marks = [false, options.visit.is_some() && format != Format::Picture];
    for ((marks, given), keeps_marks) in ends.iter_mut().zip(given).zip(keeps_marks) {
        if !given.is_empty() {
            marks.retain(|_| keeps_marks);
            marks.extend(given.into_iter().map(locate).collect::<Result<Vec<_>, _>>()?);
        } else if options.ends_follow == Some(true) {
            let first_open = map.grid.costs.iter().position(|&cost| cost != WALL);
            *marks = Vec::from_iter(first_open.map(|cell| map.grid.locate(cell as u32)));
        }
    }
    if ends[1].len() >= source::MAX_MARKS {
        return Err(error!(TooLarge, "maze.many-goals", most = source::MAX_MARKS - 1));
    }
    let is_matrix =
        matches!(format, Format::Matrix | Format::Costs | Format::Npy | Format::Esri | Format::Json);
    if !matches!(format, Format::MovingAi | Format::Picture | Format::Ros) {
        notes.extend(ends::complete(&mut ends, &as_read.grid, is_matrix));
    }
    let mut open_ends = ends[..if options.allows_wall_goal { 1 } else { 2 }].iter().flatten();
    if let Some(&end) = open_ends.find(|&&end| as_read.cost(end).is_some() && map.cost(end).is_none()) {
        return Err(error!(
            OnWall,
            "maze.within-radius",
            cell = map.name_cell(end),
            radius = options.radius.unwrap_or(0.0)
        ));
    }
    Ok((format, MarkedGrid { map, ends, notes, visit, search }))
}

/// Reads a map and every goal of it, for a field, which needs no start.
///
/// # Errors
/// If the content is no maze.
pub fn read_goals(bytes: &[u8], options: &ReadOptions) -> Result<Reading<(Map, Vec<Point>)>, Error> {
    let options = ReadOptions { ends_follow: Some(options.to.is_some()), ..options.clone() };
    let (format, MarkedGrid { map, ends: [_, goals], notes, .. }) = read_with_ends(bytes, &options)?;
    Ok(Reading::new((map, goals), notes, format.name()))
}

impl Map {
    /// Reads a file's content as [`Puzzle::read`] does, with no need for ends. Gives what was assumed too.
    ///
    /// # Errors
    /// If the content is no maze.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<(Self, Vec<Message>), Error> {
        let (_, MarkedGrid { map, notes, .. }) = forms::read(bytes, options)?;
        Ok((with_rules(&map, options)?, notes))
    }
}

impl Puzzle {
    /// Reads a file's content: a text in any encoding, a picture, or a NumPy array.
    ///
    /// # Errors
    /// If the content is no maze, or its ends are missing, outside it or on a wall.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        let (format, MarkedGrid { map, ends: [starts, mut goals], mut notes, visit, search }) =
            read_with_ends(bytes, options)?;
        let start = only_mark(&starts, &map, "maze.several-starts", error!(NoStart, "maze.no-start"))?;
        let visit = options.visit.or(visit);
        if visit.is_none() {
            if options.to.is_some() && goals.len() > 1 {
                goals.drain(..goals.len() - 1);
                notes.push(message!("maze.last-goal", goal = map.name_cell(goals[0])));
            } else if format == Format::Micromouse && goals.len() > 1 {
                notes.push(message!("maze.nearest-goal", count = goals.len()));
                goals = vec![micromouse::nearest_goal(&map, start, &goals)];
            }
            only_mark(&goals, &map, "maze.several-goals", error!(NoGoal, "maze.no-goal"))?;
        }
        let puzzle = match goals[..] {
            [goal] if options.allows_wall_goal => map.query_towards(start, goal)?,
            _ => map.query_goals(start, &goals, visit.unwrap_or_default())?,
        };
        Ok(Reading { search, ..Reading::new(puzzle, notes, format.name()) })
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text.as_bytes(), &ReadOptions::new())?.puzzle)
    }
}
