//! The SVG back end. Everything is styled by attributes, so it works under any content policy.

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::{Anchor, Cap, Colour, Figure, Font, Item, Motion, Pattern, Point, Shape, Stroke};
use crate::base::text::escape_markup;

/// A length, written to two decimals at most.
struct Length(f64);

impl Display for Length {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = (self.0 * 100.0).round() / 100.0;
        // A large maze has millions of whole lengths, and integers are quicker to write.
        if rounded.fract() == 0.0 { (rounded as i64).fmt(formatter) } else { rounded.fmt(formatter) }
    }
}

impl Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreground => formatter.write_str("currentColor"),
            Self::Rgb(rgb) => write!(formatter, "#{rgb:06x}"),
        }
    }
}

impl Figure {
    pub(crate) fn to_svg(&self) -> String {
        if let Some(svg) = &self.stored_svg {
            return svg.clone();
        }
        let mut svg = Vec::new();
        SvgWriter::begin(&mut svg, self).and_then(SvgWriter::finish).expect("a vector takes any write");
        String::from_utf8(svg).expect("only text was written")
    }
}

/// Writes a figure and then further items, so that a large one need not be held whole.
pub(crate) struct SvgWriter<'a> {
    out: &'a mut dyn Write,
}

impl<'a> SvgWriter<'a> {
    pub fn begin(out: &'a mut dyn Write, figure: &Figure) -> io::Result<Self> {
        let [width, height] = figure.extent;
        let [shown_width, shown_height] = figure.extent.map(|units| match figure.millimetres_per_unit {
            Some(millimetres) => format!("{:.1}mm", units * millimetres),
            None => units.to_string(),
        });
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{shown_width}\" \
             height=\"{shown_height}\" role=\"img\" font-family=\"sans-serif\" font-size=\"{}\" \
             text-anchor=\"middle\" fill=\"currentColor\"><title>{}</title>",
            Font::PLAIN.size,
            escape_markup(&figure.title)
        )?;
        let mut writer = Self { out };
        writer.items(&figure.items)?;
        Ok(writer)
    }

    pub fn finish(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }

    /// A raster image at the origin. `write_url` writes its `data:` URL.
    pub fn image(
        &mut self,
        [width, height]: [f64; 2],
        write_url: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        write!(self.out, r#"<image width="{width}" height="{height}" "#)?;
        write!(self.out, r#"xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href=""#)?;
        write_url(self.out)?;
        writeln!(self.out, r#""/>"#)
    }

    pub fn items(&mut self, items: &[Item]) -> io::Result<()> {
        items.iter().try_for_each(|item| match item {
            Item::Shape { shape, fill, stroke } => self.shape(shape, *fill, stroke.as_ref()),
            Item::Text { baseline, font, content } => self.text(*baseline, font, content),
            Item::Group { offset, motion, items } => {
                let [x, y] = offset.map(Length);
                write!(self.out, r#"<g transform="translate({x} {y})">"#)?;
                self.items(items)?;
                if let Some(motion) = motion {
                    self.motion(motion)?;
                }
                writeln!(self.out, "</g>")
            }
        })
    }

    fn attribute(&mut self, name: &str, value: impl Display) -> io::Result<()> {
        write!(self.out, r#" {name}="{value}""#)
    }

    fn attribute_if(&mut self, is_needed: bool, name: &str, value: impl Display) -> io::Result<()> {
        if is_needed { self.attribute(name, value) } else { Ok(()) }
    }

    fn shape(&mut self, shape: &Shape, fill: Option<Colour>, stroke: Option<&Stroke>) -> io::Result<()> {
        let tag = match shape {
            Shape::Rect { .. } => "rect",
            Shape::Circle { .. } => "circle",
            Shape::Polyline(_) => "polyline",
            Shape::Polygon(_) => "polygon",
            Shape::Segments(_) | Shape::Region(_) => "path",
        };
        write!(self.out, "<{tag}")?;
        self.geometry(shape)?;
        match fill {
            Some(colour) => self.attribute("fill", colour)?,
            None => self.attribute("fill", "none")?,
        }
        if let Some(stroke) = stroke {
            self.stroke(stroke)?;
        }
        match stroke.map(|stroke| stroke.pattern) {
            Some(Pattern::Growing { seconds }) => write!(
                self.out,
                "><animate attributeName=\"stroke-dashoffset\" values=\"1;0;0\" keyTimes=\"0;0.85;1\" \
                 dur=\"{seconds:.1}s\" repeatCount=\"indefinite\"/></{tag}>"
            ),
            _ => write!(self.out, "/>"),
        }
    }

    fn geometry(&mut self, shape: &Shape) -> io::Result<()> {
        match shape {
            Shape::Rect { corner, extent, radius } => {
                let ([x, y], [width, height]) = (corner.map(Length), extent.map(Length));
                write!(self.out, r#" x="{x}" y="{y}" width="{width}" height="{height}""#)?;
                self.attribute_if(*radius > 0.0, "rx", Length(*radius))
            }
            Shape::Circle { centre, radius } => {
                let [x, y] = centre.map(Length);
                write!(self.out, r#" cx="{x}" cy="{y}" r="{}""#, Length(*radius))
            }
            Shape::Polyline(points) | Shape::Polygon(points) => {
                write!(self.out, " points=\"")?;
                for &[x, y] in points {
                    write!(self.out, "{},{} ", Length(x), Length(y))?;
                }
                write!(self.out, "\"")
            }
            Shape::Segments(pairs) | Shape::Region(pairs) => {
                write!(self.out, " d=\"")?;
                for pair in pairs {
                    let [[x1, y1], [x2, y2]] = pair.map(|point| point.map(Length));
                    match shape {
                        Shape::Region(_) => write!(self.out, "M{x1} {y1}H{x2}V{y2}H{x1}z")?,
                        _ => write!(self.out, "M{x1} {y1}L{x2} {y2}")?,
                    }
                }
                write!(self.out, "\"")
            }
        }
    }

    fn stroke(&mut self, stroke: &Stroke) -> io::Result<()> {
        self.attribute("stroke", stroke.colour)?;
        self.attribute_if(stroke.width != 1.0, "stroke-width", Length(stroke.width))?;
        self.attribute_if(stroke.opacity != 1.0, "stroke-opacity", stroke.opacity)?;
        self.attribute_if(stroke.has_round_joins, "stroke-linejoin", "round")?;
        self.attribute_if(stroke.cap == Cap::Square, "stroke-linecap", "square")?;
        self.attribute_if(stroke.cap == Cap::Round, "stroke-linecap", "round")?;
        match stroke.pattern {
            Pattern::Solid => Ok(()),
            Pattern::Dashed => self.attribute("stroke-dasharray", "7 3"),
            Pattern::Dotted => self.attribute("stroke-dasharray", "2 3"),
            // One dash as long as the line, which the animation slides in.
            Pattern::Growing { .. } => write!(self.out, r#" pathLength="1" stroke-dasharray="1 2""#),
        }
    }

    /// It states only what differs from [`Font::PLAIN`], which the root element sets.
    fn text(&mut self, [x, y]: Point, font: &Font, content: &str) -> io::Result<()> {
        write!(self.out, r#"<text x="{}" y="{}""#, Length(x), Length(y))?;
        self.attribute_if(font.colour != Font::PLAIN.colour, "fill", font.colour)?;
        self.attribute_if(font.size != Font::PLAIN.size, "font-size", Length(font.size))?;
        self.attribute_if(font.is_bold, "font-weight", "bold")?;
        self.attribute_if(font.anchor == Anchor::Start, "text-anchor", "start")?;
        self.attribute_if(font.anchor == Anchor::End, "text-anchor", "end")?;
        write!(self.out, ">{}</text>", escape_markup(content))
    }

    fn motion(&mut self, Motion { seconds, keyframes }: &Motion) -> io::Result<()> {
        let times = Vec::from_iter(keyframes.iter().map(|(time, _)| format!("{time:.7}"))).join(";");
        let offsets = Vec::from_iter(keyframes.iter().map(|(_, [x, y])| format!("{x} {y}"))).join(";");
        write!(
            self.out,
            "<animateTransform attributeName=\"transform\" type=\"translate\" dur=\"{seconds:.2}s\" \
             repeatCount=\"indefinite\" keyTimes=\"{times}\" values=\"{offsets}\"/>"
        )
    }
}
