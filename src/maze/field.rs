//! The cost to go from every cell of a map.

use std::io::{self, Write};

use npyz::WriterBuilder;
use serde::{Deserialize, Serialize};

use super::grid::check_cell_count;
use super::{Map, Move, Visit, tuned};
use crate::base::error::Error;
use crate::base::error::error;
use crate::base::geometry::Size;
use crate::base::number::{AsNumbers, in_full};
use crate::search::{JobError, Limits, Meter};

/// The ends of a heat map's scale, and the colour of a cell that cannot reach a goal.
const NEAR_COLOUR: [f64; 3] = [255.0, 243.0, 196.0];
const FAR_COLOUR: [f64; 3] = [150.0, 40.0, 30.0];
const UNREACHABLE_COLOUR: [u8; 3] = [28, 24, 20];
/// A small map is enlarged to about this many pixels a side.
const WANTED_PIXELS: usize = 1000;

/// The cost of going from each cell to its nearest goal, and the first move of that path. One field serves any number
/// of agents. It holds no reference to its map, and does not follow later changes to it.
///
/// ```
/// use huarong::Size;
/// use huarong::maze::{Map, Move};
/// use huarong::search::Limits;
///
/// let map = Map::from_costs(Size::new(3, 1), &[1.0, 0.5, 2.25])?;
/// let field = map.field(&[(2, 0)], &Limits::new())?;
/// assert_eq!(field.distances(), [2.75, 2.25, 0.0]);
/// assert_eq!(field.next_move((0, 0)), Some(Move::Right));
/// # Ok::<(), huarong::JobError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PlainField")]
pub struct Field {
    size: Size,
    #[serde(with = "AsNumbers")]
    distances: Vec<f64>,
    moves: Vec<Option<Move>>,
}

impl Map {
    /// The field that leads to the nearest of these `(column, row)` cells.
    ///
    /// # Errors
    /// If there is no goal, one is outside the map or on a wall, or a limit is met. A limit on depth is refused.
    pub fn field(&self, goals: &[(usize, usize)], limits: &Limits) -> Result<Field, JobError> {
        check_no_depth(limits)?;
        let goals = self.checked_goals(goals, Visit::Nearest)?;
        let (distances, moves) = tuned::field(&self.grid, self.rule, goals.cells(), &Meter::start(limits))?;
        Ok(Field { size: self.size(), distances, moves })
    }

    /// The field of goals that each have a value to start from. A cell's distance is the least sum of a goal's value
    /// and the cost of going there. A value may be negative, as in a roguelike's map for fleeing. A cell whose distance
    /// would be over `max_cost` is left unreached, and the search goes no further than that.
    ///
    /// # Errors
    /// As for [`field`](Self::field), and `bad-cost` for a value that is not finite, or a `max_cost` that is NaN.
    pub fn field_from(
        &self,
        goals: &[((usize, usize), f64)],
        max_cost: Option<f64>,
        limits: &Limits,
    ) -> Result<Field, JobError> {
        check_no_depth(limits)?;
        let cells = Vec::from_iter(goals.iter().map(|&(cell, _)| cell));
        let max_cost = max_cost.unwrap_or(f64::INFINITY);
        if max_cost == f64::INFINITY && goals.iter().all(|&(_, value)| value == 0.0) {
            return self.field(&cells, limits);
        }
        self.checked_goals(&cells, Visit::Nearest)?;
        if max_cost.is_nan() || !goals.iter().all(|(_, value)| value.is_finite()) {
            return Err(error!(BadCost, "maze.field-value").into());
        }
        let sources = Vec::from_iter(goals.iter().map(|&(cell, value)| (self.grid.id(cell), value)));
        let (distances, moves) =
            tuned::valued_field(&self.grid, self.rule, &sources, max_cost, &Meter::start(limits))?;
        Ok(Field { size: self.size(), distances, moves })
    }
}

fn check_no_depth(limits: &Limits) -> Result<(), Error> {
    limits.depth.map_or(Ok(()), |_| Err(error!(Unsupported, "maze.field-depth")))
}

impl Field {
    /// The width and height of its map.
    pub fn size(&self) -> Size {
        self.size
    }

    fn index(&self, (x, y): (usize, usize)) -> Option<usize> {
        (x < self.size.width && y < self.size.height).then(|| y * self.size.width + x)
    }

    /// The cost to go from a `(column, row)`, or `None` if it is a wall, is outside the map or cannot reach a goal.
    pub fn distance(&self, cell: (usize, usize)) -> Option<f64> {
        Some(self.distances[self.index(cell)?]).filter(|distance| distance.is_finite())
    }

    /// The first move of a cheapest path from a cell. `None` at a goal, and where there is no path.
    pub fn next_move(&self, cell: (usize, usize)) -> Option<Move> {
        self.moves[self.index(cell)?]
    }

    /// The cell that [`next_move`](Self::next_move) leads to.
    pub fn next_cell(&self, (x, y): (usize, usize)) -> Option<(usize, usize)> {
        let (across, down) = self.next_move((x, y))?.offset();
        x.checked_add_signed(across as isize).zip(y.checked_add_signed(down as isize))
    }

    /// Each cell's cost to go in reading order, with infinity where there is no path.
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    /// Each cell's next move in reading order.
    pub fn moves(&self) -> &[Option<Move>] {
        &self.moves
    }

    /// As [`distances`](Self::distances), without a copy.
    pub fn into_distances(self) -> Vec<f64> {
        self.distances
    }

    /// Writes the distances as CSV, a row a line, with `inf` where there is no path.
    ///
    /// # Errors
    /// What `out` gives.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        for row in self.distances.chunks(self.size.width) {
            writer.write_record(row.iter().map(|&distance| in_full(distance)))?;
        }
        writer.flush()
    }

    /// Writes the distances as a NumPy array of `float64`.
    ///
    /// # Errors
    /// What `out` gives.
    pub fn write_npy(&self, out: &mut impl Write) -> io::Result<()> {
        let shape = [self.size.height as u64, self.size.width as u64];
        let mut writer = npyz::WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
        writer.extend(self.distances.iter().copied())?;
        writer.finish()
    }

    /// Writes a heat map as PNG: pale near a goal, dark red far from one, and black where there is no path.
    ///
    /// # Errors
    /// What `out` gives.
    pub fn write_png(&self, out: &mut impl Write) -> io::Result<()> {
        let Size { width, height } = self.size;
        let scale = (WANTED_PIXELS / width.max(height)).max(1);
        let reached = || self.distances.iter().copied().filter(|distance| distance.is_finite());
        let nearest = reached().fold(f64::INFINITY, f64::min);
        let span = reached().map(|distance| distance - nearest).fold(f64::MIN_POSITIVE, f64::max);
        let colour = |distance: f64| {
            let mix = |part: usize| {
                (NEAR_COLOUR[part] + (FAR_COLOUR[part] - NEAR_COLOUR[part]) * ((distance - nearest) / span))
                    as u8
            };
            if distance.is_finite() { std::array::from_fn(mix) } else { UNREACHABLE_COLOUR }
        };
        let mut encoder = png::Encoder::new(out, (width * scale) as u32, (height * scale) as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for row in self.distances.chunks(width) {
            let pixels: Vec<[u8; 3]> =
                row.iter().flat_map(|&distance| std::iter::repeat_n(colour(distance), scale)).collect();
            (0..scale).try_for_each(|_| stream.write_all(pixels.as_flattened()))?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }
}

#[derive(Deserialize)]
struct PlainField {
    size: Size,
    #[serde(with = "AsNumbers")]
    distances: Vec<f64>,
    moves: Vec<Option<Move>>,
}

impl TryFrom<PlainField> for Field {
    type Error = Error;

    fn try_from(PlainField { size, distances, moves }: PlainField) -> Result<Self, Error> {
        check_cell_count(size, distances.len())?;
        check_cell_count(size, moves.len())?;
        Ok(Self { size, distances, moves })
    }
}
