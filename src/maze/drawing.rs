//! A maze in reports.

use super::{Move, Picture, Puzzle};
use crate::solver::{Diagram, Draw, Notate};

/// A larger map would make a report too heavy to open.
const MAX_PICTURED_CELLS: usize = 170_000;

impl Draw for Puzzle {
    fn draw_ends(&self) -> [Diagram; 2] {
        [Diagram::label(self.format_start()), Diagram::label(self.format_goal())]
    }

    fn illustrate(&self, moves: &[Move]) -> Option<String> {
        if self.size().cells() > MAX_PICTURED_CELLS {
            return None;
        }
        let mut svg = Vec::new();
        Picture::new(self, moves).ok()?.write_svg(&mut svg).ok()?;
        String::from_utf8(svg).ok()
    }

    fn illustrate_for_print(&self, moves: &[Move]) -> Option<String> {
        if self.map.grid.has_terrain() || self.size().cells() > MAX_PICTURED_CELLS {
            return self.illustrate(moves);
        }
        Some(Picture::new(self, moves).ok()?.in_black_and_white())
    }

    fn illustrate_moving(&self, moves: &[Move]) -> Option<String> {
        (self.size().cells() <= MAX_PICTURED_CELLS)
            .then(|| Some(Picture::new(self, moves).ok()?.animated()))?
    }
}
