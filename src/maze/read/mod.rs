//! Mazes from files. The content tells the format.

mod image;
mod moving_ai;
mod symbols;
mod text;
mod titles;

use std::sync::Arc;

use super::grid::Grid;
use super::{Diagonals, Puzzle};
use crate::base::error::{Error, refuse};
use crate::base::message::Message;
use crate::base::text::excerpt;
use crate::base::text::fold_width;
use crate::input::{Text, decode};
use crate::solver::Reading;

/// What the user said besides the maze itself.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MazeSetup", optional_fields))]
#[serde(default)]
pub struct Setup {
    pub from: Option<String>,
    pub to: Option<String>,
    pub diagonals: Option<Diagonals>,
    /// The digit that is a wall in a 0/1 matrix.
    pub wall: Option<u8>,
    /// Reads the map alone, with both ends on its first open cell, for a caller that will place them.
    pub ends_follow: Option<bool>,
}

type Point = (usize, usize);

/// A map, with what its format says about the rest.
struct Map {
    grid: Grid,
    /// The cells marked as the start, then as the goal. Two are enough to refuse.
    ends: [Vec<Point>; 2],
    diagonals: Diagonals,
    notes: Vec<Message>,
}

/// Reads `X,Y`, or `r2c5` for `5,2`.
pub(super) fn read_point(text: &str) -> Result<Point, Error> {
    let plain: String = text.chars().map(fold_width).collect::<String>().to_lowercase();
    let plain = plain.trim_matches(['(', ')', '[', ']', ' ']);
    let by_row = plain.strip_prefix('r').and_then(|rest| rest.split_once('c')).map(|(y, x)| (x, y));
    let (x, y) = by_row.or_else(|| plain.split_once(',')).unwrap_or_default();
    x.trim()
        .parse()
        .ok()
        .zip(y.trim().parse().ok())
        .ok_or_else(|| refuse!(BadOption, "maze.not-a-cell", text = excerpt(text)))
}

fn read_map(bytes: &[u8], setup: &Setup) -> Result<Map, Error> {
    if image::is_png(bytes) {
        return image::read(bytes);
    }
    let decoded = decode(bytes)?;
    let text = Text::new(&decoded);
    match text.lines().find(|line| !line.is_blank()) {
        Some(first) if first.text.split_whitespace().eq(["type", "octile"]) => moving_ai::read(&text),
        _ => text::read(&text, setup.wall.unwrap_or(1)),
    }
}

pub(super) fn read_puzzle(bytes: &[u8], setup: &Setup) -> Result<Reading<Puzzle>, Error> {
    if let Some(wall) = setup.wall.filter(|&wall| wall > 1) {
        return Err(crate::base::choice::unknown_choice("wall", &wall.to_string(), &["0", "1"]));
    }
    let Map { grid, ends: [starts, goals], diagonals, notes } = read_map(bytes, setup)?;
    let choose = |given: &Option<String>, marked: &[Point], several, missing: Error| match (given, marked) {
        (Some(text), _) => read_point(text),
        _ if setup.ends_follow == Some(true) => {
            grid.costs.iter().position(|&cost| cost > 0).map(|cell| grid.locate(cell as u32)).ok_or(missing)
        }
        (None, []) => Err(missing),
        (None, &[only]) => Ok(only),
        (None, &[(x, y), (next_x, next_y), ..]) => Err(refuse!(
            SeveralEnds,
            several,
            first = format!("{x},{y}"),
            second = format!("{next_x},{next_y}")
        )),
    };
    let [no_start, no_goal] = if image::is_png(bytes) {
        ["maze.no-top-gap", "maze.no-bottom-gap"]
    } else {
        ["maze.no-start", "maze.no-goal"]
    };
    let start = choose(&setup.from, &starts, "maze.several-starts", refuse!(NoStart, no_start))?;
    let goal = choose(&setup.to, &goals, "maze.several-goals", refuse!(NoGoal, no_goal))?;
    Ok(Reading {
        puzzle: Puzzle::on(Arc::new(grid), start, goal)?.diagonals(setup.diagonals.unwrap_or(diagonals)),
        notes,
    })
}
