//! Mazes from files. The content tells the format.

mod format;
mod marked;
mod moving_ai;
mod options;
mod picture;
mod scenario;
mod symbols;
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
use crate::base::choice::unknown_choice;
use crate::base::error::{Error, refuse};
use crate::base::message::Message;
use crate::input::{Text, decode};
use crate::solver::Reading;

fn read_grid(bytes: &[u8], options: &ReadOptions) -> Result<MarkedGrid, Error> {
    let wall = options.wall.unwrap_or(1);
    if wall > 1 {
        return Err(unknown_choice("wall", &wall.to_string(), &["0", "1"]));
    }
    if picture::fits(bytes) {
        return picture::read(bytes, options);
    }
    let decoded = decode(bytes)?;
    let text = Text::new(&decoded);
    match text.lines().find(|line| !line.is_blank()) {
        Some(first) if first.text.split_whitespace().eq(["type", "octile"]) => moving_ai::read(&text),
        _ => text::read(&text, wall),
    }
}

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
        let MarkedGrid { map, notes, .. } = read_grid(bytes, options)?;
        Ok((with_rule(map, options), notes))
    }
}

impl Puzzle {
    /// Reads a file's content: a text in any encoding, a PNG, or a Moving AI map.
    ///
    /// # Errors
    /// If the content is no maze, or its ends are missing, outside it or on a wall.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        let MarkedGrid { map, ends: [starts, goals], notes } = read_grid(bytes, options)?;
        let choose = |given: &Option<String>, marked: &[Point], several, missing| match given {
            Some(text) => read_point(text),
            None if options.ends_follow == Some(true) => {
                let first_open = map.grid.costs.iter().position(|&cost| cost != WALL);
                first_open.map(|cell| map.grid.locate(cell as u32)).ok_or(missing)
            }
            None => only_mark(marked, several, missing),
        };
        let [no_start, no_goal] = if picture::fits(bytes) {
            ["maze.no-top-gap", "maze.no-bottom-gap"]
        } else {
            ["maze.no-start", "maze.no-goal"]
        };
        let start = choose(&options.from, &starts, "maze.several-starts", refuse!(NoStart, no_start))?;
        let goal = choose(&options.to, &goals, "maze.several-goals", refuse!(NoGoal, no_goal))?;
        let map = with_rule(map, options);
        Ok(Reading { puzzle: map.query(start, goal)?, notes })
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

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }
}
