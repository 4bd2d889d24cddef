//! Mazes from files. The content tells the form, and each form has a reader in a file of its name.

mod alphabet;
mod costs;
mod drawing;
mod ends;
mod format;
mod forms;
mod layout;
mod lines;
mod marked;
mod marks;
mod matrix;
mod micromouse;
mod moving_ai;
mod npy;
mod options;
mod pacman;
mod picture;
mod scenario;
mod sheet;
mod source;
mod symbols;
mod table;
mod text;
mod titles;

use std::str::FromStr;

pub use self::format::Format;
use self::marked::{MarkedGrid, Point};
pub use self::options::ReadOptions;
pub(crate) use self::options::read_point;
#[cfg(feature = "engine")]
pub(crate) use self::picture::*;
use super::grid::WALL;
use super::{Map, Puzzle};
use crate::base::error::{Error, refuse};
use crate::base::message::{Message, message};
use crate::solver::Reading;

/// The one cell that is marked, or the refusal with the key `several`, or else `missing`.
fn only_mark(marked: &[Point], several: &'static str, missing: Error) -> Result<Point, Error> {
    let write = |(x, y): Point| format!("{x},{y}");
    match *marked {
        [] => Err(missing),
        [only] => Ok(only),
        [first, second, ..] => {
            Err(refuse!(SeveralEnds, several, first = write(first), second = write(second)))
        }
    }
}

fn with_rule(map: Map, options: &ReadOptions) -> Map {
    let rule = options.diagonals.unwrap_or(map.rule);
    map.diagonals(rule)
}

impl Map {
    /// Reads a file's content as [`Puzzle::read`] does, with no need for ends. Gives what was assumed too.
    ///
    /// # Errors
    /// If the content is no maze.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<(Self, Vec<Message>), Error> {
        let (_, MarkedGrid { map, notes, .. }) = forms::read(bytes, options)?;
        Ok((with_rule(map, options), notes))
    }
}

impl Puzzle {
    /// Reads a file's content: a text in any encoding, a picture, or a NumPy array.
    ///
    /// # Errors
    /// If the content is no maze, or its ends are missing, outside it or on a wall.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        let (format, MarkedGrid { map, mut ends, mut notes }) = forms::read(bytes, options)?;
        let map = with_rule(map, options);
        for (marks, given) in ends.iter_mut().zip([&options.from, &options.to]) {
            if let Some(text) = given {
                *marks = vec![read_point(text)?];
            } else if options.ends_follow == Some(true) {
                let first_open = map.grid.costs.iter().position(|&cost| cost != WALL);
                *marks = Vec::from_iter(first_open.map(|cell| map.grid.locate(cell as u32)));
            }
        }
        let is_matrix = matches!(format, Format::Matrix | Format::Costs | Format::Npy | Format::Json);
        if !matches!(format, Format::MovingAi | Format::Picture) {
            notes.extend(ends::complete(&mut ends, &map.grid, is_matrix));
        }
        let [starts, mut goals] = ends;
        let start = only_mark(&starts, "maze.several-starts", refuse!(NoStart, "maze.no-start"))?;
        if format == Format::Micromouse && goals.len() > 1 {
            notes.push(message!("maze.nearest-goal", count = goals.len()));
            goals = vec![micromouse::nearest_goal(&map, start, &goals)];
        }
        let goal = only_mark(&goals, "maze.several-goals", refuse!(NoGoal, "maze.no-goal"))?;
        Ok(Reading::new(map.query(start, goal)?, notes, format.name()))
    }

    /// As [`read`](Self::read), without the notes. `ends` are used in place of any that the file marks.
    ///
    /// # Errors
    /// If the content is no maze, or its ends are missing, outside it or on a wall.
    pub fn from_bytes(bytes: &[u8], ends: Option<[(usize, usize); 2]>) -> Result<Self, Error> {
        let options = match ends {
            Some([start, goal]) => ReadOptions::new().start(start).goal(goal),
            None => ReadOptions::new(),
        };
        Ok(Self::read(bytes, &options)?.puzzle)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes(), None)
    }
}

#[cfg(feature = "engine")]
impl crate::solver::Readable for Puzzle {
    type ReadOptions = ReadOptions;

    const MOST_BYTES: usize = super::grid::MOST_FILE_BYTES;

    #[cfg(feature = "cli")]
    fn encoded(options: ReadOptions, label: &str) -> ReadOptions {
        options.encoding(label)
    }

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }
}
