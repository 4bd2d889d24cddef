//! Moving AI's `.scen`: a query on each line.

use crate::base::error::{Error, Place, error};
use crate::base::geometry::Size;
use crate::base::text::excerpt;
use crate::maze::{Map, Puzzle};

/// The name of the map that a line of a scenario was written for, without its folders.
pub fn scenario_map_name(line: &str) -> Option<&str> {
    let path = if line.contains('\t') { line.split('\t').nth(1) } else { line.split_whitespace().nth(1) };
    path?.rsplit(['/', '\\']).next()
}

impl Map {
    /// The query on one line of a Moving AI scenario, which ends with the map's width and height, the start's
    /// column and row, the goal's, and a length.
    ///
    /// # Errors
    /// If the line is no query, is for a map of another size, or has an end outside the map or on a wall.
    pub fn read_query(&self, line: &str) -> Result<Puzzle, Error> {
        let place = Place { line: 1, column: 1 };
        let before_length = line.split_whitespace().rev().skip(1);
        let numbers: Vec<usize> = before_length.take(6).map_while(|word| word.parse().ok()).collect();
        let [goal_y, goal_x, start_y, start_x, height, width] = numbers[..] else {
            return Err(error!(UnknownToken, "maze.not-a-query", text = excerpt(line)).at(place));
        };
        let size = Size::new(width, height);
        if size != self.size() {
            return Err(error!(SizeMismatch, "maze.other-map", size = size, wanted = self.size()).at(place));
        }
        self.query((start_x, start_y), (goal_x, goal_y))
    }
}
