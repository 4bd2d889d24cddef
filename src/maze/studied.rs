//! Mazes in the lab.

use super::picture::Picture;
use super::read::read_point;
use super::{Diagonals, Move, Puzzle};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::lab::Studied;

/// A larger map would make a report too heavy to open.
const MOST_PICTURED_CELLS: usize = 170_000;

impl Studied for Puzzle {
    fn glossary(&self) -> Vec<Message> {
        vec![message!("lab.about-maze", diagonals = self.rule)]
    }

    fn usual_runs(&self) -> Vec<&'static str> {
        let octile = (self.rule != Diagonals::Never).then_some("astar:octile");
        ["bfs", "dijkstra", "astar:chebyshev", "astar:euclidean"]
            .into_iter()
            .chain(octile)
            .chain(["astar:manhattan", "greedy"])
            .collect()
    }

    fn at(&self, state: &str) -> Result<Self, Error> {
        self.between(read_point(state)?, self.goal())
    }

    fn picture(&self, moves: &[Move]) -> Option<String> {
        let mut svg = Vec::new();
        (self.size().cells() <= MOST_PICTURED_CELLS)
            .then(|| Picture::new(self, moves).write_svg(&mut svg))?
            .ok()?;
        String::from_utf8(svg).ok()
    }
}
