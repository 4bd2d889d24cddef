//! A maze to print, as SVG or PNG: ink on white, with thin walls where it is made of rooms.

use std::io::{self, Write};
use std::ops::Range;

use super::grid::WALL;
use super::palette::{GOAL_COLOUR, INK_COLOUR, PATH_COLOUR, START_COLOUR, terrain_colours};
use super::{Move, Puzzle};
use crate::base::error::Error;
use crate::base::figure::{Colour, Figure, Item, Point, Shape, Stroke, SvgWriter};

const PAPER: u8 = 0;
const INK: u8 = 1;
const PATH: u8 = 2;
const START: u8 = 3;
const GOAL: u8 = 4;

/// Paper, wall, path, start, goal, then terrain of cost 2 to 9.
fn palette() -> Vec<[u8; 3]> {
    [[u8::MAX; 3], INK_COLOUR, PATH_COLOUR, START_COLOUR, GOAL_COLOUR]
        .into_iter()
        .chain(terrain_colours())
        .collect()
}

/// About 18 cm at 300 dots an inch.
const WANTED_PIXELS: usize = 2100;

/// A room is this many times as wide as a thin wall, with that wall.
const ROOM_TO_WALL: usize = 8;
/// The most pixels for a room and a wall together, so that a tiny maze does not fill a page.
const WIDEST_PAIR: usize = 240;

/// SVG is written in bands of about this many cells, so that a huge maze is never held as shapes.
const CELLS_PER_BAND: usize = 1 << 20;

/// A maze and a way through it, to print: ink on white, with thin walls where it is made of rooms.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) puzzle: Puzzle,
    /// The cells of the path, from the start.
    pub(super) path: Vec<(usize, usize)>,
    /// The sizes of even and of odd cells, in pixels.
    pub(super) sizes: [usize; 2],
}

fn colour(cost: u8) -> u8 {
    match cost {
        WALL => INK,
        1 => PAPER,
        _ => GOAL + cost - 1,
    }
}

impl Picture {
    /// The maze with these moves drawn from its start.
    ///
    /// # Errors
    /// `illegal-move`, naming the first move that cannot be played.
    pub fn new(puzzle: &Puzzle, moves: &[Move]) -> Result<Self, Error> {
        let grid = &puzzle.map.grid;
        let size = grid.size;
        let has_post_row = |y: usize| grid.row(y).iter().step_by(2).all(|&cost| cost == WALL);
        let has_posts = (0..size.height).step_by(2).all(has_post_row);
        let pair = (2 * WANTED_PIXELS / size.width.max(size.height)).clamp(2, WIDEST_PAIR);
        let even = if has_posts && !grid.has_terrain() { (pair / ROOM_TO_WALL).max(1) } else { pair / 2 };
        let odd = if has_posts { pair - even } else { even };
        Ok(Self { puzzle: puzzle.clone(), path: puzzle.path(moves)?, sizes: [even, odd] })
    }

    /// Where a column or row begins.
    fn edge(&self, index: usize) -> usize {
        index.div_ceil(2) * self.sizes[0] + index / 2 * self.sizes[1]
    }

    fn centre(&self, (x, y): (usize, usize)) -> (usize, usize) {
        ((self.edge(x) + self.edge(x + 1)) / 2, (self.edge(y) + self.edge(y + 1)) / 2)
    }

    pub(super) fn point(&self, cell: (usize, usize)) -> Point {
        let (x, y) = self.centre(cell);
        [x as f64, y as f64]
    }

    /// The width and height in pixels. A PNG takes a byte for each while it is made.
    pub(crate) fn extent(&self) -> (usize, usize) {
        (self.edge(self.puzzle.size().width), self.edge(self.puzzle.size().height))
    }

    /// The cell and colour of the start's dot and each goal's.
    fn ends(&self) -> impl Iterator<Item = ((usize, usize), u8)> {
        let goals = self.puzzle.goals().into_iter().map(|goal| (goal, GOAL));
        std::iter::once((self.puzzle.start(), START)).chain(goals)
    }

    /// A row of cells, each as the digit that it is drawn by.
    fn shades(&self, y: usize) -> Vec<u8> {
        let grid = &self.puzzle.map.grid;
        (0..grid.size.width).map(|x| grid.shade(grid.id((x, y)))).collect()
    }

    /// The cells of these rows that `holds` is true of, with each run along a row as one rectangle.
    pub(super) fn region(&self, rows: Range<usize>, holds: impl Fn((usize, usize)) -> bool) -> Shape {
        let mut rects = Vec::new();
        for y in rows {
            let row = Vec::from_iter((0..self.puzzle.size().width).map(|x| holds((x, y))));
            let mut x = 0;
            for run in row.chunk_by(|first, second| first == second) {
                if run[0] {
                    rects.push(
                        [[x, y], [x + run.len(), y + 1]]
                            .map(|corner| corner.map(|index| self.edge(index) as f64)),
                    );
                }
                x += run.len();
            }
        }
        Shape::Region(rects)
    }

    pub(super) fn path_line(&self, stroke: Stroke) -> Item {
        let points = self.path.iter().map(|&cell| self.point(cell)).collect();
        Shape::Polyline(points).stroked(Stroke { has_round_joins: true, ..stroke })
    }

    /// White paper, up to 18 cm across.
    fn blank(&self) -> Figure {
        let (width, height) = self.extent();
        let extent = [width as f64, height as f64];
        let paper = Shape::rect([0.0; 2], extent).filled(Colour::WHITE);
        let millimetres_per_unit = Some(180.0 / width.max(height).max(WANTED_PIXELS) as f64);
        Figure { millimetres_per_unit, ..Figure::new(&self.puzzle.size().to_string(), extent, vec![paper]) }
    }

    /// The walls and the terrain of these rows.
    fn ground(&self, rows: Range<usize>) -> Vec<Item> {
        let shades = Vec::from_iter(rows.clone().map(|y| self.shades(y)));
        let is_drawn = |&cost: &u8| colour(cost) != PAPER && shades.iter().any(|row| row.contains(&cost));
        let layer = |cost: u8| {
            let region = self.region(rows.clone(), |(x, y)| shades[y - rows.start][x] == cost);
            region.filled(palette()[usize::from(colour(cost))].into())
        };
        (0..=9).filter(is_drawn).map(layer).collect()
    }

    fn path_and_ends(&self) -> Vec<Item> {
        let room = self.sizes[1] as f64;
        let mut items = vec![self.path_line(Stroke::new(PATH_COLOUR.into(), room / 4.0))];
        for (cell, index) in self.ends() {
            let dot = Shape::Circle { centre: self.point(cell), radius: room * 0.35 };
            items.push(dot.filled(palette()[usize::from(index)].into()));
        }
        items
    }

    pub(super) fn in_colour(&self) -> Figure {
        let mut figure = self.blank();
        figure.items.extend(self.ground(0..self.puzzle.size().height));
        figure.items.extend(self.path_and_ends());
        figure
    }

    /// Writes it as SVG.
    ///
    /// # Errors
    /// What `out` gives.
    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let size = self.puzzle.size();
        let rows_per_band = CELLS_PER_BAND.div_ceil(size.width);
        let mut svg = SvgWriter::begin(out, &self.blank())?;
        for top in (0..size.height).step_by(rows_per_band) {
            // Bands overlap by a row, so that no seam shows between them.
            svg.items(&self.ground(top..(top + rows_per_band + 1).min(size.height)))?;
        }
        svg.items(&self.path_and_ends())?;
        svg.finish()
    }

    /// Writes it as PNG, at 300 dots an inch.
    ///
    /// # Errors
    /// What `out` gives, or if there is no memory for the pixels.
    pub fn write_png(&self, out: &mut impl Write) -> io::Result<()> {
        let (width, height) = self.extent();
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(width * height)?;
        for y in 0..self.puzzle.size().height {
            let row = self.shades(y).into_iter().enumerate();
            pixels.extend(row.flat_map(|(x, cost)| std::iter::repeat_n(colour(cost), self.sizes[x % 2])));
            for _ in 1..self.sizes[y % 2] {
                pixels.extend_from_within(pixels.len() - width..);
            }
        }
        let mut dot = |(x, y): (usize, usize), radius: usize, index: u8| {
            for row in y.saturating_sub(radius)..(y + radius + 1).min(height) {
                let half = (radius * radius - row.abs_diff(y).pow(2)).isqrt();
                pixels[row * width..][x.saturating_sub(half)..(x + half + 1).min(width)].fill(index);
            }
        };
        for pair in self.path.windows(2) {
            let from = self.centre(pair[0]);
            let to = self.centre(pair[1]);
            let length = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
            for along in 0..length {
                let between = |from: usize, to: usize| (from * (length - along) + to * along) / length;
                dot((between(from.0, to.0), between(from.1, to.1)), self.sizes[1] / 8, PATH);
            }
        }
        for (cell, index) in self.ends() {
            dot(self.centre(cell), self.sizes[1] * 35 / 100, index);
        }

        const PIXELS_PER_METRE: u32 = 11_811;
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette().into_flattened());
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: PIXELS_PER_METRE,
            yppu: PIXELS_PER_METRE,
            unit: png::Unit::Meter,
        }));
        let mut writer = encoder.write_header()?;
        // Streamed, so that an `out` that fails stops the work early.
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        stream.write_all(&pixels)?;
        stream.finish()?;
        Ok(writer.finish()?)
    }
}
