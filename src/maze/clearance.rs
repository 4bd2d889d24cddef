//! Walls that are grown by a radius, so that a path for a point is a path for a round robot.

use super::Map;
use super::grid::{Grid, WALL, reserved};
use crate::base::error::{Error, error};

/// More than any two cells of a map are apart.
const FAR: u16 = u16::MAX;

/// For each cell in reading order, the rows to the nearest wall in its column.
fn rows_to_walls(grid: &Grid) -> Result<Vec<u16>, Error> {
    let width = grid.size.width;
    let mut gaps: Vec<u16> = reserved(grid.size)?;
    for y in 0..grid.size.height {
        gaps.extend(grid.row(y).iter().map(|&cost| if cost == WALL { 0 } else { FAR }));
    }
    for cell in width..gaps.len() {
        gaps[cell] = gaps[cell].min(gaps[cell - width].saturating_add(1));
    }
    for cell in (0..gaps.len() - width).rev() {
        gaps[cell] = gaps[cell].min(gaps[cell + width].saturating_add(1));
    }
    Ok(gaps)
}

/// Marks the cells that the walls of earlier columns cover. `spans` says how many each column's nearest wall does.
fn sweep<'a>(spans: &[u32], cells: impl Iterator<Item = (&'a u16, &'a mut bool)>) {
    let mut left = 0;
    for (&gap, is_covered) in cells {
        left = spans.get(usize::from(gap)).map_or(left, |&span| span.max(left));
        *is_covered |= left > 0;
        left = left.saturating_sub(1);
    }
}

impl Map {
    /// The map in which a cell is a wall if its centre is within `radius` cells of a wall's centre. What lies beyond
    /// the map's edge is no wall. The time does not depend on the radius.
    ///
    /// # Errors
    /// `bad-option` for a radius that is negative or is not a number.
    pub fn inflated(&self, radius: f64) -> Result<Self, Error> {
        /// A radius of 0.15 m on cells of 0.05 m is three cells, although the quotient falls just short of that.
        const TOLERANCE: f64 = 1e-9;
        if radius.is_nan() || radius < 0.0 {
            return Err(error!(BadOption, "maze.radius", value = radius));
        }
        let size = self.size();
        let reach = (radius * (1.0 + TOLERANCE)).min((size.width + size.height) as f64);
        let squared = (reach * reach) as u64;
        let spans =
            Vec::from_iter((0..=squared.isqrt()).map(|rows| (squared - rows * rows).isqrt() as u32 + 1));
        let mut map = self.clone();
        let mut covered = vec![false; size.width];
        for (y, gaps) in rows_to_walls(&self.grid)?.chunks(size.width).enumerate() {
            covered.fill(false);
            sweep(&spans, gaps.iter().zip(&mut covered));
            sweep(&spans, gaps.iter().zip(&mut covered).rev());
            let newly_covered = (0..size.width).filter(|&x| covered[x] && gaps[x] > 0);
            map.set_costs(newly_covered.map(|x| ((x, y), 0.0)))?;
        }
        Ok(Self { original: self.original.clone(), ..map })
    }
}
