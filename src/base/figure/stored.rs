//! A figure in a serialised trace, audit or report. Version 1 of those holds SVG, which is also what the page takes.
//!
//! Only a Word file needs such a figure's items again. They are read from the elements and attributes that our own
//! SVG has had, and no others.

use std::borrow::Cow;

use roxmltree::{Document, Node};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Anchor, Colour, Figure, Font, Item, Pattern, Point, Shape, Stroke, group, text};

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_svg().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Figure {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self {
            stored_svg: Some(String::deserialize(deserializer)?),
            ..Self::new("", [0.0; 2], Vec::new())
        })
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.to_svg() == other.to_svg()
    }
}

impl Figure {
    /// The figure with its items. `None` if it was stored as something that is not SVG.
    pub(crate) fn with_items(&self) -> Option<Cow<'_, Self>> {
        let Some(svg) = &self.stored_svg else { return Some(Cow::Borrowed(self)) };
        let document = Document::parse(svg).ok()?;
        let root = document.root_element();
        let [_, _, width, height] = numbers(root.attribute("viewBox")?)[..] else { return None };
        let title = root.children().find(|child| child.has_tag_name("title")).and_then(|title| title.text());
        let items = root.descendants().filter(Node::is_element).map(read_element).collect();
        let millimetres =
            root.attribute("width")?.strip_suffix("mm").and_then(|text| text.parse::<f64>().ok());
        Some(Cow::Owned(Self {
            millimetres_per_unit: millimetres.map(|millimetres| millimetres / width),
            ..Self::new(title.unwrap_or_default(), [width, height], items)
        }))
    }
}

fn numbers(text: &str) -> Vec<f64> {
    let words = text.split(|letter: char| !letter.is_ascii_digit() && !".-".contains(letter));
    words.filter_map(|word| word.parse().ok()).collect()
}

/// An attribute of the element, or of the nearest ancestor that has it.
fn inherited<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.ancestors().find_map(|ancestor| ancestor.attribute(name))
}

/// A colour as it looks on white paper. `None` for `none`.
fn read_colour(text: &str) -> Option<Colour> {
    if text == "currentColor" {
        return Some(Colour::Foreground);
    }
    let digits = Vec::from_iter(text.strip_prefix('#')?.chars().filter_map(|digit| digit.to_digit(16)));
    let digits_per_channel = if digits.len() > 4 { 2 } else { 1 };
    let channels =
        Vec::from_iter(digits.chunks(digits_per_channel).map(|own| 16 * own[0] + own[own.len() - 1]));
    let opacity = channels.get(3).copied().unwrap_or(255);
    let [red, green, blue, ..] = channels[..] else { return None };
    Some([red, green, blue].map(|channel| (255 - (255 - channel) * opacity / 255) as u8).into())
}

/// The straight runs of a path.
fn read_path(data: &str) -> Vec<Shape> {
    let mut runs = Vec::<(Vec<Point>, bool)>::new();
    let [mut x, mut y] = [0.0; 2];
    for (start, command) in data.match_indices(|letter: char| letter.is_ascii_alphabetic()) {
        let arguments = data[start + 1..].split(char::is_alphabetic).next().unwrap_or_default();
        match (command, &numbers(arguments)[..]) {
            ("M" | "L", &[to_x, to_y]) => [x, y] = [to_x, to_y],
            ("H", &[to]) => x = to,
            ("V", &[to]) => y = to,
            ("h", &[by]) => x += by,
            ("v", &[by]) => y += by,
            _ => {}
        }
        match runs.last_mut() {
            Some((_, is_closed)) if command == "z" => *is_closed = true,
            Some((points, _)) if command != "M" => points.push([x, y]),
            _ => runs.push((vec![[x, y]], false)),
        }
    }
    let shape =
        |(points, is_closed)| if is_closed { Shape::Polygon(points) } else { Shape::Polyline(points) };
    runs.into_iter().filter(|(points, _)| points.len() > 1).map(shape).collect()
}

/// What the element itself draws, moved as its ancestors move it.
fn read_element(element: Node) -> Item {
    let own = |name: &str| element.attribute(name).unwrap_or_default();
    let point = |names: [&str; 2]| names.map(|name| own(name).parse().unwrap_or(0.0));
    let points = || Vec::from_iter(numbers(own("points")).chunks_exact(2).map(|pair| [pair[0], pair[1]]));
    let value = |name: &str, default: f64| {
        inherited(element, name).and_then(|text| text.parse().ok()).unwrap_or(default)
    };
    let shifts =
        Vec::from_iter(element.ancestors().filter_map(|node| node.attribute("transform")).map(numbers));
    let offset = [0, 1].map(|axis| shifts.iter().filter_map(|shift| shift.get(axis)).sum());
    let fill = inherited(element, "fill").map_or(Some(Colour::BLACK), read_colour);
    let shapes = match element.tag_name().name() {
        "rect" => vec![Shape::rect(point(["x", "y"]), point(["width", "height"]))],
        "circle" => vec![Shape::Circle { centre: point(["cx", "cy"]), radius: value("r", 0.0) }],
        "polygon" => vec![Shape::Polygon(points())],
        "polyline" => vec![Shape::Polyline(points())],
        "path" => read_path(own("d")),
        "text" => {
            let font = Font {
                size: value("font-size", Font::PLAIN.size),
                colour: fill.unwrap_or(Colour::BLACK),
                is_bold: inherited(element, "font-weight").is_some(),
                anchor: match inherited(element, "text-anchor") {
                    Some("middle") => Anchor::Middle,
                    Some("end") => Anchor::End,
                    _ => Anchor::Start,
                },
            };
            return group(offset, vec![text(point(["x", "y"]), font, element.text().unwrap_or_default())]);
        }
        _ => Vec::new(),
    };
    let is_dashed = inherited(element, "stroke-dasharray").is_some_and(|dashes| dashes != "none");
    let stroke = inherited(element, "stroke").and_then(read_colour).map(|colour| Stroke {
        opacity: value("stroke-opacity", 1.0),
        pattern: if is_dashed { Pattern::Dashed } else { Pattern::Solid },
        ..Stroke::new(colour, value("stroke-width", 1.0))
    });
    group(offset, shapes.into_iter().map(|shape| Item::Shape { shape, fill, stroke }).collect())
}
