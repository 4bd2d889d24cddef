//! The EMF back end of a figure: Enhanced Metafile records, as Microsoft's [MS-EMF] lays them out. Word and
//! LibreOffice both draw this format, with the reader's own fonts. Its lengths are hundredths of a millimetre.

use crate::base::figure::{Anchor, Colour, Figure, Font, Item, Pattern, Point, Shape, Stroke};
use crate::base::text::printable;

const HEADER: i32 = 1;
const POLYGON: i32 = 3;
const POLYLINE: i32 = 4;
const END: i32 = 14;
const SET_BACKGROUND_MODE: i32 = 18;
const SET_TEXT_ALIGNMENT: i32 = 22;
const SET_TEXT_COLOUR: i32 = 24;
const SELECT_OBJECT: i32 = 37;
const CREATE_BRUSH: i32 = 39;
const DELETE_OBJECT: i32 = 40;
const ELLIPSE: i32 = 42;
const CREATE_FONT: i32 = 82;
const TEXT: i32 = 84;
const CREATE_PEN: i32 = 95;

const HEADER_WORDS: usize = 22;
/// The bounds of a record that does not give its own.
const NO_BOUNDS: [i32; 4] = [0, 0, -1, -1];
/// The stock objects that draw nothing, and the stock font.
const STOCK: [i32; 3] = [i32::MIN + 8, i32::MIN + 5, i32::MIN + 13];

/// The kinds of object, each of which has one slot.
#[derive(Clone, Copy)]
enum Tool {
    Pen,
    Brush,
    Font,
}

#[derive(Default)]
struct Metafile {
    /// The hundredths of a millimetre in one of the figure's units.
    scale: f64,
    words: Vec<i32>,
    records: i32,
    /// The fields that made the object in each slot.
    tools: [Option<Vec<i32>>; 3],
}

/// UTF-16 units, two to a word.
fn packed(units: &[u16]) -> impl Iterator<Item = i32> {
    units.chunks(2).map(|pair| i32::from(pair[0]) | i32::from(*pair.get(1).unwrap_or(&0)) << 16)
}

/// About the width of a letter of Arial, as a share of its size. The format wants one for each.
fn advance(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | '\'' | '|' => 0.23,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '/' | '!' | '[' | ']' | '·' => 0.28,
        'r' | '(' | ')' | '-' | '*' => 0.35,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' | 'J' => 0.5,
        'm' | 'M' | 'W' => 0.86,
        'w' | 'A'..='Z' => 0.7,
        '\0'..='\u{24f}' => 0.56,
        _ => 1.0,
    }
}

/// A colour as it looks on white paper, with blue in the high byte.
fn on_paper(colour: Colour, opacity: f64) -> i32 {
    let Colour::Rgb(rgb) = colour else { return on_paper(Colour::INK, opacity) };
    let [_, red, green, blue] =
        rgb.to_be_bytes().map(|channel| (255.0 - f64::from(255 - channel) * opacity) as u8);
    i32::from_le_bytes([red, green, blue, 0])
}

pub(super) fn render(figure: &Figure, millimetres_per_unit: f64) -> Vec<u8> {
    const TRANSPARENT: i32 = 1;
    const AT_BASELINE: i32 = 24;
    let mut metafile = Metafile { scale: 100.0 * millimetres_per_unit, ..Metafile::default() };
    metafile.record(SET_BACKGROUND_MODE, [TRANSPARENT]);
    metafile.record(SET_TEXT_ALIGNMENT, [AT_BASELINE]);
    metafile.items(&figure.items, [0.0; 2]);
    metafile.finish(figure.extent)
}

impl Metafile {
    fn items(&mut self, items: &[Item], origin: Point) {
        for item in items {
            match item {
                Item::Shape { shape, fill, stroke } => {
                    self.paint_with(*stroke, *fill);
                    self.shape(shape, origin);
                }
                Item::Text { baseline, font, content } => {
                    self.text(self.place(origin, *baseline), font, content)
                }
                Item::Group { offset: [x, y], items, .. } => {
                    self.items(items, [origin[0] + x, origin[1] + y])
                }
            }
        }
    }

    fn place(&self, origin: Point, point: Point) -> [i32; 2] {
        [0, 1].map(|axis| ((origin[axis] + point[axis]) * self.scale).round() as i32)
    }

    fn record(&mut self, kind: i32, fields: impl IntoIterator<Item = i32>) {
        let start = self.words.len();
        self.words.extend([kind, 0].into_iter().chain(fields));
        self.words[start + 1] = 4 * (self.words.len() - start) as i32;
        self.records += 1;
    }

    /// Draws with the object of these fields from now on, or with none.
    fn select(&mut self, tool: Tool, fields: Option<Vec<i32>>) {
        let slot = tool as usize;
        if fields.is_some() && self.tools[slot] == fields {
            return;
        }
        let handle = slot as i32 + 1;
        self.record(SELECT_OBJECT, [STOCK[slot]]);
        if std::mem::replace(&mut self.tools[slot], fields.clone()).is_some() {
            self.record(DELETE_OBJECT, [handle]);
        }
        if let Some(fields) = fields {
            self.record([CREATE_PEN, CREATE_BRUSH, CREATE_FONT][slot], std::iter::once(handle).chain(fields));
            self.record(SELECT_OBJECT, [handle]);
        }
    }

    fn paint_with(&mut self, stroke: Option<Stroke>, fill: Option<Colour>) {
        const GEOMETRIC: i32 = 0x1_0000;
        let pen = stroke.map(|stroke| {
            let style = GEOMETRIC | i32::from(matches!(stroke.pattern, Pattern::Dashed | Pattern::Dotted));
            let width = (stroke.width * self.scale) as i32;
            vec![0, 0, 0, 0, style, width, 0, on_paper(stroke.colour, stroke.opacity), 0, 0, 0]
        });
        self.select(Tool::Pen, pen);
        self.select(Tool::Brush, fill.map(|colour| vec![0, on_paper(colour, 1.0), 0]));
    }

    fn shape(&mut self, shape: &Shape, origin: Point) {
        let corners = |[[left, top], [right, bottom]]: [Point; 2]| {
            [[left, top], [right, top], [right, bottom], [left, bottom]]
        };
        match shape {
            &Shape::Rect { corner: [x, y], extent: [width, height], .. } => {
                self.lines(POLYGON, &corners([[x, y], [x + width, y + height]]), origin);
            }
            &Shape::Circle { centre: [x, y], radius } => {
                let bounds = [-radius, radius].map(|reach| self.place(origin, [x + reach, y + reach]));
                self.record(ELLIPSE, bounds.concat());
            }
            Shape::Polyline(points) => self.lines(POLYLINE, points, origin),
            Shape::Polygon(points) => self.lines(POLYGON, points, origin),
            Shape::Segments(segments) => segments.iter().for_each(|ends| self.lines(POLYLINE, ends, origin)),
            Shape::Region(rects) => {
                rects.iter().for_each(|&rect| self.lines(POLYGON, &corners(rect), origin))
            }
        }
    }

    fn lines(&mut self, kind: i32, points: &[Point], origin: Point) {
        if points.len() > 1 {
            let placed = Vec::from_iter(points.iter().flat_map(|&point| self.place(origin, point)));
            self.record(kind, NO_BOUNDS.into_iter().chain([points.len() as i32]).chain(placed));
        }
    }

    fn text(&mut self, [x, y]: [i32; 2], &Font { size, colour, is_bold, anchor }: &Font, content: &str) {
        const FONT_WORDS: usize = 80;
        const ANY_CHARACTER_SET: i32 = 1 << 24;
        /// From the start of the record to its text.
        const TEXT_OFFSET: i32 = 76;
        if content.is_empty() {
            return;
        }
        let content = printable(content);
        let size = size * self.scale;
        let face =
            if content.chars().all(|letter| letter < '\u{2e80}') { "Arial" } else { "Microsoft YaHei" };
        let mut font =
            vec![-size.round() as i32, 0, 0, 0, if is_bold { 700 } else { 400 }, ANY_CHARACTER_SET, 0];
        font.extend(packed(&Vec::from_iter(face.encode_utf16())));
        font.resize(FONT_WORDS, 0);
        self.select(Tool::Font, Some(font));
        self.record(SET_TEXT_COLOUR, [on_paper(colour, 1.0)]);

        let stretch = size * if is_bold || face != "Arial" { 1.07 } else { 1.0 };
        let widths = |letter: char| {
            [(advance(letter) * stretch).min(size).round() as i32, 0].into_iter().take(letter.len_utf16())
        };
        let advances: Vec<i32> = content.chars().flat_map(widths).collect();
        let units: Vec<u16> = content.encode_utf16().collect();
        let width: i32 = advances.iter().sum();
        let left = match anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width / 2,
            Anchor::End => x - width,
        };
        let advances_offset = TEXT_OFFSET + 4 * units.len().div_ceil(2) as i32;
        let scale = 1f32.to_bits() as i32;
        let layout = [1, scale, scale, left, y, units.len() as i32, TEXT_OFFSET, 0];
        let head = NO_BOUNDS.into_iter().chain(layout).chain(NO_BOUNDS).chain([advances_offset]);
        self.record(TEXT, head.chain(packed(&units)).chain(advances));
    }

    fn finish(mut self, extent: [f64; 2]) -> Vec<u8> {
        const SIGNATURE: i32 = i32::from_le_bytes(*b" EMF");
        /// A device of this many pixels and millimetres has a pixel for each hundredth.
        const DEVICE: [i32; 4] = [30_000, 30_000, 300, 300];
        let [width, height] = self.place([0.0; 2], extent);
        self.record(END, [0, 16, 20]);
        let bytes = 4 * (HEADER_WORDS + self.words.len()) as i32;
        let frame = [0, 0, width, height];
        let counts = [SIGNATURE, 0x1_0000, bytes, self.records + 1, 4, 0, 0, 0];
        let header = [&[HEADER, 4 * HEADER_WORDS as i32][..], &frame, &frame, &counts, &DEVICE].concat();
        header.into_iter().chain(self.words).flat_map(i32::to_le_bytes).collect()
    }
}
