//! The mazes of micromouse contests: lines between posts of `o`, from a corner to the nearest room of the goal.

use std::collections::VecDeque;

use super::lines;
use super::marked::{MarkedGrid, Point};
use crate::base::message::message;
use crate::input::{Fit, Legend, Line};
use crate::maze::{Map, Move};

/// A contest's goal is this many rooms.
const GOAL_ROOMS: usize = 4;

/// The middle room along an axis of this many cells, or the middle two.
fn middle_rooms(cells: usize) -> impl Iterator<Item = usize> + Clone {
    let middle = cells / 2;
    (middle.saturating_sub(1)..=middle + 1).filter(|cell| cell % 2 == 1)
}

/// The rules fix the ends, so a file need not mark them.
fn with_contest_ends(mut marked: MarkedGrid) -> MarkedGrid {
    let size = marked.map.size();
    if marked.ends.iter().all(Vec::is_empty) && super::ends::is_walled_in(&marked.map.grid) {
        let centre = middle_rooms(size.height).flat_map(|y| middle_rooms(size.width).map(move |x| (x, y)));
        marked.ends = [vec![(1, size.height - 2)], centre.collect()];
        marked.notes.push(message!("maze.contest-ends"));
    }
    marked
}

pub(super) fn read(text: &[Line], legend: &Legend, is_named: bool) -> Fit<MarkedGrid> {
    if let Fit::Certain(result) = lines::read(text, 'o', legend)
        && text.last().is_some_and(|last| last.text.contains('o'))
    {
        return Fit::Certain(result.map(with_contest_ends));
    }
    let goal_marks = || text.iter().map(|line| line.text.matches('G').count()).sum::<usize>();
    match text.last() {
        Some(last) if last.text.contains('+') && (is_named || goal_marks() == GOAL_ROOMS) => {
            match lines::read(text, '+', legend) {
                Fit::Certain(result) => Fit::Certain(result.map(with_contest_ends)),
                other => other,
            }
        }
        _ => Fit::No,
    }
}

/// The goal that takes the fewest moves from `start`, or the first if none can be reached.
pub(super) fn nearest_goal(map: &Map, start: Point, goals: &[Point]) -> Point {
    let grid = &map.grid;
    let mut is_seen = vec![false; grid.costs.len()];
    let mut queue = VecDeque::from_iter(grid.cost_at(start).map(|_| grid.id(start)));
    while let Some(cell) = queue.pop_front() {
        if goals.contains(&grid.locate(cell)) {
            return grid.locate(cell);
        }
        let next = Move::ALL.iter().filter_map(|&way| grid.step(cell, way, map.rule));
        queue.extend(next.filter(|&next| !std::mem::replace(&mut is_seen[next as usize], true)));
    }
    goals[0]
}
