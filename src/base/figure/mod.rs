//! A figure as a display list: shapes, text and groups, painted in order. `svg.rs` writes one as SVG, and
//! `report/word/emf.rs` as a picture for Word. The origin is at the top left, and y runs down.

mod stored;
mod svg;

pub(crate) use self::svg::SvgWriter;

pub(crate) type Point = [f64; 2];

/// A drawing, before it has a file format. It serialises as SVG.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) title: String,
    /// The width and height, in whole units.
    pub(crate) extent: [f64; 2],
    /// The size of a unit on paper. Without it, a unit is a CSS pixel.
    pub(crate) millimetres_per_unit: Option<f64>,
    pub(crate) items: Vec<Item>,
    /// All that a figure has if it was deserialised.
    pub(crate) stored_svg: Option<String>,
}

impl Figure {
    pub(crate) fn new(title: &str, extent: [f64; 2], items: Vec<Item>) -> Self {
        Self {
            title: title.to_owned(),
            extent: extent.map(f64::round_ties_even),
            millimetres_per_unit: None,
            items,
            stored_svg: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Shape { shape: Shape, fill: Option<Colour>, stroke: Option<Stroke> },
    Text { baseline: Point, font: Font, content: String },
    Group { offset: Point, motion: Option<Motion>, items: Vec<Item> },
}

pub(crate) fn text(baseline: Point, font: Font, content: &str) -> Item {
    Item::Text { baseline, font, content: content.to_owned() }
}

pub(crate) fn group(offset: Point, items: Vec<Item>) -> Item {
    Item::Group { offset, motion: None, items }
}

/// The width of a text in [`Font::PLAIN`]. It is an estimate, since the typeface is the reader's.
pub(crate) fn text_width(content: &str) -> f64 {
    content.chars().map(|letter| if letter.is_ascii() { 6.5 } else { 11.0 }).sum()
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Only SVG rounds the corners.
    Rect {
        corner: Point,
        extent: [f64; 2],
        radius: f64,
    },
    Circle {
        centre: Point,
        radius: f64,
    },
    Polyline(Vec<Point>),
    Polygon(Vec<Point>),
    /// Separate lines, each from one point to another.
    Segments(Vec<[Point; 2]>),
    /// Rectangles that are painted as one area, with no seams. Each is its top left and bottom right corners.
    Region(Vec<[Point; 2]>),
}

impl Shape {
    pub fn rect(corner: Point, extent: [f64; 2]) -> Self {
        Self::Rect { corner, extent, radius: 0.0 }
    }

    pub fn line(from: Point, to: Point) -> Self {
        Self::Polyline(vec![from, to])
    }

    pub fn filled(self, fill: Colour) -> Item {
        Item::Shape { shape: self, fill: Some(fill), stroke: None }
    }

    pub fn stroked(self, stroke: Stroke) -> Item {
        Item::Shape { shape: self, fill: None, stroke: Some(stroke) }
    }

    pub fn painted(self, fill: Colour, stroke: Stroke) -> Item {
        Item::Shape { shape: self, fill: Some(fill), stroke: Some(stroke) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Colour {
    /// The colour of the text around the figure, so that it follows a dark theme.
    Foreground,
    /// `0xRRGGBB`.
    Rgb(u32),
}

impl Colour {
    pub const WHITE: Self = Self::Rgb(0xffffff);
    pub const BLACK: Self = Self::Rgb(0x000000);
    pub const INK: Self = Self::Rgb(0x222222);
}

impl From<[u8; 3]> for Colour {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self::Rgb(u32::from_be_bytes([0, red, green, blue]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub colour: Colour,
    pub width: f64,
    pub opacity: f64,
    pub pattern: Pattern,
    pub cap: Cap,
    pub has_round_joins: bool,
}

impl Stroke {
    pub const fn new(colour: Colour, width: f64) -> Self {
        Self { colour, width, opacity: 1.0, pattern: Pattern::Solid, cap: Cap::Butt, has_round_joins: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pattern {
    Solid,
    Dashed,
    Dotted,
    /// A solid line that grows from its start, rests, and begins again. On paper it is whole.
    Growing {
        seconds: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cap {
    Butt,
    Square,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub size: f64,
    pub colour: Colour,
    pub is_bold: bool,
    pub anchor: Anchor,
}

impl Font {
    pub const PLAIN: Self =
        Self { size: 11.0, colour: Colour::Foreground, is_bold: false, anchor: Anchor::Middle };
}

/// The part of a text that stands at its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// A group's movement, which repeats. On paper the group stands still.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Motion {
    pub seconds: f64,
    /// Each is a time from 0 to 1, and the group's offset at that time.
    pub keyframes: Vec<(f64, Point)>,
}
