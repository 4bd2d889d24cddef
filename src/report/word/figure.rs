//! Redraws one of our own SVG figures as EMF. It knows the elements and attributes that they use, and no more.

use roxmltree::{Document, Node};

use super::emf::{Colour, Metafile, Pen, Point};

const MILLIMETRES_PER_PIXEL: f64 = 25.4 / 96.0;

pub(super) struct Figure {
    pub emf: Vec<u8>,
    pub millimetres: [f64; 2],
    pub title: String,
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|letter: char| !letter.is_ascii_digit() && !".-".contains(letter))
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// An attribute of the element, or of the nearest ancestor that has it.
fn inherited<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.ancestors().find_map(|ancestor| ancestor.attribute(name))
}

fn number(element: Node, name: &str) -> f64 {
    element.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0.0)
}

/// A colour as it looks on white paper. `None` for `none`.
fn colour(text: &str, opacity: f64) -> Option<Colour> {
    let hex = if text == "currentColor" { "222" } else { text.strip_prefix('#')? };
    let digits = Vec::from_iter(hex.chars().filter_map(|digit| digit.to_digit(16)).map(f64::from));
    let channels = Vec::from_iter(
        digits.chunks(if digits.len() > 4 { 2 } else { 1 }).map(|pair| 16.0 * pair[0] + pair[pair.len() - 1]),
    );
    let opacity = opacity * channels.get(3).map_or(1.0, |alpha| alpha / 255.0);
    let on_white = |channel: &f64| (255.0 - (255.0 - channel) * opacity) as i32;
    Some(channels.get(..3)?.iter().map(on_white).rev().fold(0, |colour, channel| colour << 8 | channel))
}

/// The straight runs of a path, each with whether it is closed.
fn subpaths(data: &str) -> Vec<(Vec<[f64; 2]>, bool)> {
    let mut subpaths = Vec::<(Vec<[f64; 2]>, bool)>::new();
    let [mut x, mut y] = [0.0; 2];
    for (start, command) in data.match_indices(char::is_alphabetic) {
        let arguments = data[start + 1..].split(char::is_alphabetic).next().unwrap_or_default();
        match (command, &numbers(arguments)[..]) {
            ("M" | "L", &[to_x, to_y]) => [x, y] = [to_x, to_y],
            ("H", &[to]) => x = to,
            ("V", &[to]) => y = to,
            ("h", &[by]) => x += by,
            ("v", &[by]) => y += by,
            _ => debug_assert_eq!(command, "z"),
        }
        match subpaths.last_mut() {
            Some((_, is_closed)) if command == "z" => *is_closed = true,
            Some((points, _)) if command != "M" => points.push([x, y]),
            _ => subpaths.push((vec![[x, y]], false)),
        }
    }
    subpaths
}

/// `scale` is the hundredths of a millimetre in one of the figure's units.
fn draw(element: Node, scale: f64, metafile: &mut Metafile) {
    let shifts = Vec::from_iter(
        element.ancestors().filter_map(|ancestor| ancestor.attribute("transform")).map(numbers),
    );
    let shift = [0, 1].map(|axis| shifts.iter().filter_map(|shift| shift.get(axis)).sum::<f64>());
    let place = |point: [f64; 2]| -> Point {
        [0, 1].map(|axis| ((point[axis] + shift[axis]) * scale).round() as i32)
    };
    let value =
        |name: &str, usual: f64| inherited(element, name).and_then(|text| text.parse().ok()).unwrap_or(usual);
    let fill = colour(inherited(element, "fill").unwrap_or("#000"), 1.0);
    let pen = inherited(element, "stroke")
        .and_then(|stroke| colour(stroke, value("stroke-opacity", 1.0)))
        .map(|colour| Pen {
            colour,
            width: (value("stroke-width", 1.0) * scale) as i32,
            is_dashed: inherited(element, "stroke-dasharray").is_some_and(|dashes| dashes != "none"),
        });
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(element, name));
    let shapes = match element.tag_name().name() {
        "rect" => vec![(vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]], true)],
        "path" => subpaths(element.attribute("d").unwrap_or_default()),
        kind @ ("polygon" | "polyline") => {
            let numbers = numbers(element.attribute("points").unwrap_or_default());
            vec![(numbers.chunks_exact(2).map(|pair| [pair[0], pair[1]]).collect(), kind == "polygon")]
        }
        "circle" => {
            let [x, y, radius] = ["cx", "cy", "r"].map(|name| number(element, name));
            metafile.paint_with(pen, fill);
            return metafile.ellipse(place([x - radius, y - radius]), place([x + radius, y + radius]));
        }
        "text" => {
            let anchor = match inherited(element, "text-anchor") {
                Some("middle") => 0.5,
                Some("end") => 1.0,
                _ => 0.0,
            };
            let font = (
                value("font-size", 11.0) * scale,
                inherited(element, "font-weight").is_some(),
                fill.unwrap_or(0),
            );
            return element
                .text()
                .into_iter()
                .for_each(|content| metafile.text(place([x, y]), anchor, font, content));
        }
        _ => return,
    };
    metafile.paint_with(pen, fill);
    for (points, is_closed) in shapes.into_iter().filter(|(points, _)| points.len() > 1) {
        metafile.lines(&Vec::from_iter(points.into_iter().map(place)), is_closed);
    }
}

/// The figure at its own size, or smaller so as to fit `most` millimetres.
pub(super) fn convert(svg: &str, most: [f64; 2]) -> Option<Figure> {
    let document = Document::parse(svg).ok()?;
    let root = document.root_element();
    let [_, _, width, height] = numbers(root.attribute("viewBox")?)[..] else { return None };
    let stated = root.attribute("width")?;
    let own_width =
        numbers(stated).first()? * if stated.ends_with("mm") { 1.0 } else { MILLIMETRES_PER_PIXEL };
    let millimetres_a_unit = (own_width.min(most[0]) / width).min(most[1] / height);
    let mut metafile = Metafile::new();
    for element in root.descendants().filter(Node::is_element) {
        draw(element, 100.0 * millimetres_a_unit, &mut metafile);
    }
    let millimetres = [width, height].map(|units| units * millimetres_a_unit);
    let title = root.children().find(|child| child.has_tag_name("title")).and_then(|title| title.text());
    let emf = metafile.finish(millimetres.map(|length| (100.0 * length) as i32));
    Some(Figure { emf, millimetres, title: title.unwrap_or_default().to_owned() })
}
