//! A maze to print, as SVG or PNG: ink on white, with thin walls where it is made of rooms.

use std::io::{self, Write};

use super::grid::WALL;
use super::{Move, Puzzle};
use crate::solver::Family;

/// Paper, wall, path, start, goal, then terrain of cost 2 to 9.
const PALETTE: [[u8; 3]; 13] = {
    let mut palette = [[255, 255, 255]; 13];
    (palette[1], palette[2], palette[3], palette[4]) =
        ([28, 24, 20], [214, 84, 52], [169, 58, 34], [31, 138, 98]);
    let mut shade = 1;
    while shade <= 8 {
        palette[4 + shade as usize] = [250 - 9 * shade, 243 - 13 * shade, 226 - 18 * shade];
        shade += 1;
    }
    palette
};
const PATH: u8 = 2;
/// About 18 cm at 300 dots an inch.
const WANTED_PIXELS: usize = 2100;

pub(crate) struct Picture<'a> {
    puzzle: &'a Puzzle,
    /// The cells of the path, from the start.
    path: Vec<(usize, usize)>,
    /// The sizes of even and of odd cells, in pixels.
    sizes: [usize; 2],
}

fn colour(cost: u8) -> u8 {
    match cost {
        WALL => 1,
        1 => 0,
        _ => 3 + cost,
    }
}

impl<'a> Picture<'a> {
    pub fn new(puzzle: &'a Puzzle, moves: &[Move]) -> Self {
        let (size, mut cell) = (puzzle.size(), puzzle.start);
        let walked = moves.iter().map(|step| {
            puzzle.play(&mut cell, step);
            puzzle.grid.locate(cell)
        });
        let path = std::iter::once(puzzle.start()).chain(walked).collect();
        let has_posts = (0..size.height)
            .step_by(2)
            .all(|y| puzzle.grid.row(y).iter().step_by(2).all(|&cost| cost == WALL));
        let pair = (2 * WANTED_PIXELS / size.width.max(size.height)).clamp(2, 240);
        let even = if has_posts && !puzzle.grid.has_terrain { (pair / 8).max(1) } else { pair / 2 };
        Self { puzzle, path, sizes: [even, if has_posts { pair - even } else { even }] }
    }

    /// Where a column or row begins.
    fn edge(&self, index: usize) -> usize {
        index.div_ceil(2) * self.sizes[0] + index / 2 * self.sizes[1]
    }

    fn centre(&self, (x, y): (usize, usize)) -> (usize, usize) {
        ((self.edge(x) + self.edge(x + 1)) / 2, (self.edge(y) + self.edge(y + 1)) / 2)
    }

    fn extent(&self) -> (usize, usize) {
        (self.edge(self.puzzle.size().width), self.edge(self.puzzle.size().height))
    }

    /// The centre and colour of the start's dot and the goal's.
    fn ends(&self) -> [((usize, usize), u8); 2] {
        [(self.centre(self.puzzle.start()), 3), (self.centre(self.puzzle.goal()), 4)]
    }

    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let ((width, height), room) = (self.extent(), self.sizes[1] as f64);
        let paint = |index: u8| {
            format!(
                "#{:06x}",
                PALETTE[usize::from(index)].iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
            )
        };
        let millimetres = |pixels: usize| pixels as f64 * 180.0 / width.max(height).max(WANTED_PIXELS) as f64;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" "#)?;
        writeln!(out, r#"width="{:.1}mm" height="{:.1}mm">"#, millimetres(width), millimetres(height))?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, paint(0))?;
        for cost in (0..=9).filter(|&cost| cost != 1 && self.puzzle.grid.costs.contains(&cost)) {
            write!(out, r#"<path fill="{}" d=""#, paint(colour(cost)))?;
            for y in 0..self.puzzle.size().height {
                let mut x = 0;
                for run in self.puzzle.grid.row(y).chunk_by(|first, second| first == second) {
                    if run[0] == cost {
                        let (left, right) = (self.edge(x), self.edge(x + run.len()));
                        write!(out, "M{left} {}H{right}V{}H{left}z", self.edge(y), self.edge(y + 1))?;
                    }
                    x += run.len();
                }
            }
            writeln!(out, r#""/>"#)?;
        }
        write!(
            out,
            r#"<polyline fill="none" stroke="{}" stroke-width="{:.2}" stroke-linejoin="round" points=""#,
            paint(PATH),
            room / 4.0
        )?;
        self.path.iter().map(|&cell| self.centre(cell)).try_for_each(|(x, y)| write!(out, "{x},{y} "))?;
        writeln!(out, r#""/>"#)?;
        for ((x, y), index) in self.ends() {
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{:.2}" fill="{}"/>"#, room * 0.35, paint(index))?;
        }
        writeln!(out, "</svg>")
    }

    #[cfg(feature = "cli")]
    pub fn write_png(&self, out: &mut impl Write) -> io::Result<()> {
        let ((width, height), size) = (self.extent(), self.puzzle.size());
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(width * height)?;
        for y in 0..size.height {
            let row = self.puzzle.grid.row(y).iter().enumerate();
            pixels.extend(row.flat_map(|(x, &cost)| std::iter::repeat_n(colour(cost), self.sizes[x % 2])));
            (1..self.sizes[y % 2]).for_each(|_| pixels.extend_from_within(pixels.len() - width..));
        }
        let mut dot = |(x, y): (usize, usize), radius: usize, index: u8| {
            for row in y.saturating_sub(radius)..(y + radius + 1).min(height) {
                let half = (radius * radius - row.abs_diff(y).pow(2)).isqrt();
                pixels[row * width..][x.saturating_sub(half)..(x + half + 1).min(width)].fill(index);
            }
        };
        for pair in self.path.windows(2) {
            let (from, to) = (self.centre(pair[0]), self.centre(pair[1]));
            let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
            let between = |from: usize, to: usize, step: usize| (from * (steps - step) + to * step) / steps;
            (0..steps).for_each(|step| {
                dot((between(from.0, to.0, step), between(from.1, to.1, step)), self.sizes[1] / 8, PATH)
            });
        }
        self.ends().into_iter().for_each(|(centre, index)| dot(centre, self.sizes[1] * 35 / 100, index));

        const PIXELS_A_METRE: u32 = 11_811;
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.as_flattened());
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: PIXELS_A_METRE,
            yppu: PIXELS_A_METRE,
            unit: png::Unit::Meter,
        }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    }
}
