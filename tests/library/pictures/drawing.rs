//! Draws mazes as other programs do, with smoothed edges and no help from the library's own drawing.

use std::f64::consts::TAU;
use std::io::Cursor;

use huarong::Size;
use huarong::maze::Puzzle;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

pub type Colour = [u8; 4];
pub type Place = (f64, f64);

pub const BLACK: Colour = [0, 0, 0, 255];
pub const WHITE: Colour = [255; 4];
pub const CLEAR: Colour = [0; 4];
pub const RED: Colour = [230, 20, 20, 255];
pub const GREEN: Colour = [20, 180, 40, 255];

pub struct Canvas(pub RgbaImage);

impl Canvas {
    pub fn new(width: f64, height: f64, ground: Colour) -> Self {
        Self(RgbaImage::from_pixel(width.ceil() as u32, height.ceil() as u32, Rgba(ground)))
    }

    /// Paints each pixel between two corners by as much as `cover` gives for its own top left corner.
    fn paint(&mut self, from: Place, to: Place, colour: Colour, cover: impl Fn(f64, f64) -> f64) {
        for y in from.1 as u32..(to.1.ceil() as u32).min(self.0.height()) {
            for x in from.0 as u32..(to.0.ceil() as u32).min(self.0.width()) {
                let cover = cover(x.into(), y.into()).clamp(0.0, 1.0);
                for (old, new) in self.0[(x, y)].0.iter_mut().zip(colour) {
                    *old = (f64::from(*old) * (1.0 - cover) + f64::from(new) * cover).round() as u8;
                }
            }
        }
    }

    pub fn rectangle(&mut self, from: Place, to: Place, colour: Colour) {
        let overlap = |pixel: f64, from: f64, to: f64| (pixel + 1.0).min(to) - pixel.max(from);
        self.paint(from, to, colour, |x, y| overlap(x, from.0, to.0) * overlap(y, from.1, to.1));
    }

    pub fn dot(&mut self, (x, y): Place, radius: f64, colour: Colour) {
        let reach = radius + 1.0;
        let cover = |left: f64, top: f64| radius + 0.5 - (left + 0.5 - x).hypot(top + 0.5 - y);
        self.paint((x - reach, y - reach), (x + reach, y + reach), colour, cover);
    }

    /// A row of letters, as far as a scanner can tell.
    pub fn caption(&mut self, (left, top): Place, colour: Colour) {
        for letter in 0..6 {
            let x = left + 9.0 * f64::from(letter);
            self.rectangle((x, top), (x + 2.0, top + 10.0), colour);
            self.rectangle((x, top + f64::from(letter)), (x + 6.0, top + f64::from(letter) + 2.0), colour);
        }
    }

    /// The same in the middle of a border of another colour.
    pub fn surrounded(&self, width: u32, colour: Colour) -> Self {
        let mut larger =
            RgbaImage::from_pixel(self.0.width() + 2 * width, self.0.height() + 2 * width, Rgba(colour));
        image::imageops::replace(&mut larger, &self.0, width.into(), width.into());
        Self(larger)
    }

    pub fn file(&self, format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        self.0.write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    pub fn png(&self) -> Vec<u8> {
        self.file(ImageFormat::Png)
    }

    pub fn jpeg(&self, quality: u8) -> Vec<u8> {
        let mut file = Vec::new();
        let opaque = DynamicImage::from(self.0.clone()).into_rgb8();
        opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality)).unwrap();
        file
    }
}

/// How a maze of rooms is drawn. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub pitch: f64,
    pub wall: f64,
    pub margin: f64,
    pub ink: Colour,
    pub ground: Colour,
}

pub const PLAIN: Style = Style { pitch: 16.0, wall: 2.0, margin: 20.0, ink: BLACK, ground: WHITE };

impl Style {
    /// Where a column or row of the grid of rooms and walls begins.
    fn edge(&self, cell: usize) -> f64 {
        self.margin + (cell / 2) as f64 * self.pitch + (cell % 2) as f64 * self.wall
    }

    pub fn middle(&self, (x, y): (usize, usize)) -> Place {
        ((self.edge(x) + self.edge(x + 1)) / 2.0, (self.edge(y) + self.edge(y + 1)) / 2.0)
    }

    pub fn draw(&self, maze: &Puzzle) -> Canvas {
        let Size { width, height } = maze.size();
        let mut canvas =
            Canvas::new(self.edge(width) + self.margin, self.edge(height) + self.margin, self.ground);
        let walls = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        for (x, y) in walls.filter(|&cell| cell.0 % 2 != cell.1 % 2 && maze.map().cost(cell).is_none()) {
            // Each wall takes in its two posts, so that no seam shows.
            let from = (self.edge(x - x % 2), self.edge(y - y % 2));
            canvas.rectangle(from, (self.edge(x + 1 + x % 2), self.edge(y + 1 + y % 2)), self.ink);
        }
        canvas
    }

    /// Where a cell is when the maze is bent into a ring: its columns go round, and its rows go in.
    pub fn round_middle(&self, size: Size, (x, y): (f64, f64)) -> Place {
        let outer = self.pitch * (size.height / 2 + size.width / 10) as f64;
        let radius = outer - y / 2.0 * self.pitch;
        let angle = TAU * x / (size.width - 1) as f64;
        (self.margin + outer + radius * angle.cos(), self.margin + outer + radius * angle.sin())
    }

    pub fn draw_round(&self, maze: &Puzzle) -> Canvas {
        const DOTS: u32 = 48;
        let size = maze.size();
        let side = self.round_middle(size, (0.0, 0.0)).0 + self.margin;
        let mut canvas = Canvas::new(side, side, self.ground);
        let walls = (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y)));
        for (x, y) in walls.filter(|&cell| cell.0 % 2 != cell.1 % 2 && maze.map().cost(cell).is_none()) {
            for along in (0..=DOTS).map(|dot| 2.0 * f64::from(dot) / f64::from(DOTS) - 1.0) {
                let place = (x as f64 + along * (x % 2) as f64, y as f64 + along * (y % 2) as f64);
                canvas.dot(self.round_middle(size, place), self.wall / 2.0, self.ink);
            }
        }
        canvas
    }
}
