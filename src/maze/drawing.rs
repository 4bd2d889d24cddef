//! A maze in reports.

use super::{Move, Picture, Puzzle};
use crate::base::figure::Figure;
use crate::solver::{Diagram, Draw, Notate};

/// A larger map would make a report too heavy to open.
const MAX_PICTURED_CELLS: usize = 170_000;

impl Draw for Puzzle {
    fn draw_ends(&self) -> [Diagram; 2] {
        [Diagram::label(self.format_start()), Diagram::label(self.format_goal())]
    }

    fn illustrate(&self, moves: &[Move]) -> Option<Figure> {
        if self.size().cells() > MAX_PICTURED_CELLS {
            return None;
        }
        Some(Picture::new(self, moves).ok()?.in_colour())
    }

    fn illustrate_for_print(&self, moves: &[Move]) -> Option<Figure> {
        if self.map.grid.has_terrain() || self.size().cells() > MAX_PICTURED_CELLS {
            return self.illustrate(moves);
        }
        Some(Picture::new(self, moves).ok()?.in_black_and_white())
    }

    fn illustrate_moving(&self, moves: &[Move]) -> Option<Figure> {
        (self.size().cells() <= MAX_PICTURED_CELLS)
            .then(|| Some(Picture::new(self, moves).ok()?.animated()))?
    }
}
