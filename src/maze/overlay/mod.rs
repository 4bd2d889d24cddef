//! A path drawn on the picture that its maze was read from.

mod centre;
mod paint;

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use self::centre::{centre_line, simplify};
use super::palette::{GOAL_COLOUR, PATH_COLOUR, START_COLOUR};
use super::scan::{Original, Pixel, Place, middle_of};
use super::{Move, Puzzle};
use crate::base::figure::{self, Cap, Figure, Shape, Stroke, SvgWriter};
use crate::base::geometry::Size;
use crate::camera::{Colour, FileKind, Raster};
use crate::search::{JobError, Limits, Meter};

/// The widths of the line and of an end's dot, in corridors.
const LINE_WIDTH: f64 = 0.3;
const DOT_WIDTH: f64 = 0.6;
/// A line with this share of the picture's longer side is two points wide on a phone. To be seen there, it may take up
/// to `MAX_LINE_WIDTH` of a corridor.
const VISIBLE_WIDTH: f64 = 1.0 / 200.0;
const MAX_LINE_WIDTH: f64 = 0.7;
/// On a map of wide open spaces, a corridor counts as no more than this part of the longer side.
const WIDEST_CORRIDOR: f64 = 1.0 / 12.0;

/// The picture that a maze was read from, with a path down the middle of its corridors.
///
/// ```no_run
/// use huarong::Solver;
/// use huarong::maze::{Overlay, Puzzle, ReadOptions};
/// use huarong::search::Limits;
///
/// let maze = Puzzle::read(&std::fs::read("in.jpg")?, &ReadOptions::new())?.puzzle;
/// if let Some(solution) = Solver::new().solve(&maze)?.solution()
///     && let Some(overlay) = Overlay::new(&maze, &solution.moves, &Limits::new())?
/// {
///     overlay.write_png(&mut std::fs::File::create("out.png")?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Overlay {
    original: Arc<Original>,
    line: Vec<Place>,
    ends: [Place; 2],
}

impl Overlay {
    /// These moves, from the start, on the maze's own picture. It is `None` for a maze that came from no picture,
    /// or from one with a pixel to a cell: [`Picture`](super::Picture) draws those.
    ///
    /// # Errors
    /// `illegal-move`, naming the first move that cannot be played, or the limit that was reached.
    pub fn new(puzzle: &Puzzle, moves: &[Move], limits: &Limits) -> Result<Option<Self>, JobError> {
        let Some(original) = puzzle.map.original.clone() else { return Ok(None) };
        let meter = Meter::start(limits);
        let mut memory = meter.reservation();
        memory.grow(moves.len() * size_of::<Pixel>())?;
        let path = puzzle.path(moves)?;
        let ends = [puzzle.start(), puzzle.goal()];
        let view = original.view;
        let in_picture = |place: Place| view.map_or(place, |view| view.in_photograph(place));
        if let Some(lattice) = &original.lattice {
            let middle = |cell: Pixel| in_picture(lattice.middle(cell));
            let line = simplify(&Vec::from_iter(path.into_iter().map(middle)));
            return Ok(Some(Self { line, ends: ends.map(middle), original }));
        }
        // An end at the side of a gap is drawn in its middle.
        let shown = |cell: Pixel| {
            let found = original.ends.iter().flatten().find(|end| end.cell == cell);
            found.map(|end| end.middle).filter(|&middle| puzzle.map().cost(middle).is_some()).unwrap_or(cell)
        };
        let line = match path[..] {
            [first, .., last] => {
                let corridor = corridor(&original) / view.map_or(1.0, |view| view.scale);
                centre_line(&puzzle.map.grid, &path, [first, last].map(shown), corridor, &meter)?
            }
            _ => vec![middle_of(shown(puzzle.start()))],
        };
        let line = line.into_iter().map(in_picture).collect();
        let ends = ends.map(shown).map(middle_of).map(in_picture);
        Ok(Some(Self { original, line, ends }))
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> Size {
        self.original.size
    }

    /// The points of the line that is drawn, as `(x, y)` in pixels from the picture's top left corner.
    pub fn line(&self) -> &[(f64, f64)] {
        &self.line
    }

    pub(crate) fn line_width(&self) -> f64 {
        let corridor = corridor(&self.original);
        let visible = VISIBLE_WIDTH * self.size().width.max(self.size().height) as f64;
        visible.clamp(LINE_WIDTH * corridor, MAX_LINE_WIDTH * corridor).max(1.0)
    }

    /// The middle, radius and colour of the start's dot and the goal's.
    fn dots(&self) -> [(Place, f64, Colour); 2] {
        let radius = (DOT_WIDTH * corridor(&self.original) / 2.0).max(0.6 * self.line_width()).max(1.25);
        [(self.ends[0], radius, START_COLOUR), (self.ends[1], radius, GOAL_COLOUR)]
    }

    fn decode(&self) -> io::Result<Raster> {
        Raster::decode(&self.original.file).map_err(io::Error::other)
    }

    /// Writes it as PNG, at the picture's own size. That takes about four bytes a pixel.
    ///
    /// # Errors
    /// What `out` gives, or if there is no memory for the pixels.
    pub fn write_png(&self, out: &mut impl Write) -> io::Result<()> {
        let mut raster = paint::in_colour(self.decode()?)?;
        for pair in self.line.windows(2) {
            paint::stroke(&mut raster, [pair[0], pair[1]], self.line_width() / 2.0, PATH_COLOUR);
        }
        for (middle, radius, colour) in self.dots() {
            paint::stroke(&mut raster, [middle; 2], radius, colour);
        }
        paint::write_png(&raster, out)
    }

    /// Writes the picture as a `data:` address: the file itself if every viewer shows it as we read it.
    fn write_address(&self, out: &mut dyn Write) -> io::Result<()> {
        let raster = self.decode()?;
        let kind = FileKind::of(&self.original.file).filter(|_| raster.is_as_stored);
        write!(out, "data:image/{};base64,", if kind == Some(FileKind::Jpeg) { "jpeg" } else { "png" })?;
        let mut encoder = EncoderWriter::new(out, &BASE64_STANDARD);
        match kind {
            Some(FileKind::Png | FileKind::Jpeg) => encoder.write_all(&self.original.file)?,
            _ => paint::write_png(&raster, &mut encoder)?,
        }
        encoder.finish().map(drop)
    }

    /// Writes it as SVG, with the picture inside and the path as a line over it.
    ///
    /// # Errors
    /// What `out` gives, or if there is no memory for the pixels.
    pub fn write_svg(&self, out: &mut impl Write) -> io::Result<()> {
        let size = self.size();
        let extent = [size.width as f64, size.height as f64];
        let paper = Shape::rect([0.0; 2], extent).filled(figure::Colour::WHITE);
        let stroke = Stroke::new(PATH_COLOUR.into(), self.line_width());
        let line = Shape::Polyline(self.line.iter().map(|&place| place.into()).collect());
        let dot = |(centre, radius, colour): (Place, f64, Colour)| {
            Shape::Circle { centre: centre.into(), radius }.filled(colour.into())
        };

        let mut svg = SvgWriter::begin(out, &Figure::new(&size.to_string(), extent, vec![paper]))?;
        svg.image(extent, |out| self.write_address(out))?;
        svg.items(&[line.stroked(Stroke { cap: Cap::Round, has_round_joins: true, ..stroke })])?;
        svg.items(&self.dots().map(dot))?;
        svg.finish()
    }
}

/// The width of a corridor, for drawing.
fn corridor(original: &Original) -> f64 {
    original.corridor.min(WIDEST_CORRIDOR * original.size.width.max(original.size.height) as f64)
}

impl fmt::Debug for Overlay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} picture with a line of {} points", self.size(), self.line.len())
    }
}
