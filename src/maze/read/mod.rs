//! Mazes from files. The content tells the format.

mod image;
mod marked;
mod moving_ai;
mod scenario;
mod symbols;
mod text;
mod titles;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[cfg(feature = "engine")]
pub(crate) use self::image::png_size;
use self::marked::{MarkedGrid, Point};
use super::grid::WALL;
use super::{Diagonals, Map, Puzzle};
use crate::base::choice::unknown_choice;
use crate::base::error::{Error, refuse};
use crate::base::message::Message;
use crate::base::text::{excerpt, fold_width};
use crate::input::{Text, decode};
use crate::solver::Reading;

/// What is said about a maze besides its file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MazeSetup", optional_fields))]
#[serde(default)]
pub struct ReadOptions {
    pub(crate) from: Option<String>,
    pub(crate) to: Option<String>,
    pub(crate) diagonals: Option<Diagonals>,
    /// The digit that is a wall in a 0/1 matrix.
    pub(crate) wall: Option<u8>,
    /// Puts an end that is not given on the first open cell, for a caller that will place it.
    pub(crate) ends_follow: Option<bool>,
}

impl ReadOptions {
    /// No options: the file says everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts at this `(column, row)`, whatever the file marks.
    pub fn start(self, (x, y): (usize, usize)) -> Self {
        Self { from: Some(format!("{x},{y}")), ..self }
    }

    /// Ends at this `(column, row)`, whatever the file marks.
    pub fn goal(self, (x, y): (usize, usize)) -> Self {
        Self { to: Some(format!("{x},{y}")), ..self }
    }

    /// Allows diagonals by this rule, and not by the format's own.
    pub fn diagonals(self, rule: Diagonals) -> Self {
        Self { diagonals: Some(rule), ..self }
    }

    /// Takes this digit for a wall in a 0/1 matrix. The default is 1.
    pub fn wall(self, digit: u8) -> Self {
        Self { wall: Some(digit), ..self }
    }
}

/// Reads `X,Y`, or `r2c5` for `5,2`.
pub(crate) fn read_point(text: &str) -> Result<Point, Error> {
    let plain: String = text.chars().map(fold_width).collect::<String>().to_lowercase();
    let plain = plain.trim_matches(['(', ')', '[', ']', ' ']);
    let by_row = plain.strip_prefix('r').and_then(|rest| rest.split_once('c')).map(|(y, x)| (x, y));
    let (x, y) = by_row.or_else(|| plain.split_once(',')).unwrap_or_default();
    match (x.trim().parse(), y.trim().parse()) {
        (Ok(x), Ok(y)) => Ok((x, y)),
        _ => Err(refuse!(BadOption, "maze.not-a-cell", text = excerpt(text))),
    }
}

fn read_grid(bytes: &[u8], options: &ReadOptions) -> Result<MarkedGrid, Error> {
    let wall = options.wall.unwrap_or(1);
    if wall > 1 {
        return Err(unknown_choice("wall", &wall.to_string(), &["0", "1"]));
    }
    if image::is_png(bytes) {
        return image::read(bytes);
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

impl Map {
    /// Reads a file's content as [`Puzzle::read`] does, with no need for ends. Gives what was assumed too.
    ///
    /// # Errors
    /// If the content is no maze.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<(Self, Vec<Message>), Error> {
        let MarkedGrid { grid, diagonals, notes, .. } = read_grid(bytes, options)?;
        Ok((Self::of(grid).diagonals(options.diagonals.unwrap_or(diagonals)), notes))
    }
}

impl Puzzle {
    /// Reads a file's content: a text in any encoding, a PNG, or a Moving AI map.
    ///
    /// # Errors
    /// If the content is no maze, or its ends are missing, outside it or on a wall.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        let MarkedGrid { grid, ends: [starts, goals], diagonals, notes } = read_grid(bytes, options)?;
        let choose = |given: &Option<String>, marked: &[Point], several, missing| match given {
            Some(text) => read_point(text),
            None if options.ends_follow == Some(true) => {
                let first_open = grid.costs.iter().position(|&cost| cost != WALL);
                first_open.map(|cell| grid.locate(cell as u32)).ok_or(missing)
            }
            None => only_mark(marked, several, missing),
        };
        let [no_start, no_goal] = if image::is_png(bytes) {
            ["maze.no-top-gap", "maze.no-bottom-gap"]
        } else {
            ["maze.no-start", "maze.no-goal"]
        };
        let start = choose(&options.from, &starts, "maze.several-starts", refuse!(NoStart, no_start))?;
        let goal = choose(&options.to, &goals, "maze.several-goals", refuse!(NoGoal, no_goal))?;
        let map = Map::of(grid).diagonals(options.diagonals.unwrap_or(diagonals));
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
