//! Bar and line charts.

use super::document::number;
use crate::base::figure::{Anchor, Colour, Figure, Font, Pattern, Shape, Stroke, text, text_width};

/// Narrow enough that the labels can still be read on a phone.
const WIDTH: f64 = 440.0;
const COLOURS: [u32; 8] = [0xc2492f, 0x2f7fb5, 0x2f9468, 0xc08a1e, 0x8a63b8, 0xd4669b, 0x3aa5a8, 0x8a8a8a];
/// They tell lines apart in black-and-white print.
const PATTERNS: [Pattern; 3] = [Pattern::Solid, Pattern::Dashed, Pattern::Dotted];
const GRID_LINE: Stroke = Stroke { opacity: 0.18, ..Stroke::new(Colour::Foreground, 1.0) };
const TITLE: Font = Font { is_bold: true, ..Font::PLAIN };
const LEFT_ALIGNED: Font = Font { anchor: Anchor::Start, ..Font::PLAIN };
const RIGHT_ALIGNED: Font = Font { anchor: Anchor::End, ..Font::PLAIN };

/// A label that is cut in the middle if it is wider than this, since those of runs differ at both ends.
fn shortened(label: &str, max_width: f64) -> String {
    let letters = Vec::from_iter(label.chars());
    let keeping = |kept: usize| {
        let (head, tail) = (&letters[..kept / 2], &letters[letters.len() - kept.div_ceil(2)..]);
        String::from_iter(head.iter().chain(&['…']).chain(tail))
    };
    let fits = |text: &String| text_width(text) <= max_width;
    let shorter = (1..letters.len().min(max_width as usize)).rev().map(keeping);
    std::iter::once(label.to_owned()).chain(shorter).find(fits).unwrap_or_default()
}

/// A bar for each label, on a logarithmic scale, since searches differ by powers of ten.
pub(super) fn bars(title: &str, bars: &[(String, f64)]) -> Figure {
    const ROW_HEIGHT: f64 = 22.0;
    const WIDEST_LABELS: f64 = 270.0;
    const VALUE_WIDTH: f64 = 70.0;
    let longest = bars.iter().map(|(label, _)| text_width(label)).fold(0.0, f64::max);
    let left = (longest + 10.0).min(WIDEST_LABELS);
    let most = bars.iter().map(|&(_, value)| value.ln_1p()).fold(1.0, f64::max);
    let mut items = vec![text([WIDTH / 2.0, 14.0], TITLE, title)];
    for (index, (label, value)) in bars.iter().enumerate() {
        let y = 26.0 + ROW_HEIGHT * index as f64;
        let length = value.ln_1p() / most * (WIDTH - left - VALUE_WIDTH);
        items.push(Shape::rect([left, y], [length, 15.0]).filled(Colour::Rgb(COLOURS[0])));
        items.push(text([left - 6.0, y + 12.0], RIGHT_ALIGNED, &shortened(label, WIDEST_LABELS - 10.0)));
        items.push(text([left + length + 5.0, y + 12.0], LEFT_ALIGNED, &number(*value)));
    }
    Figure::new(title, [WIDTH, 32.0 + ROW_HEIGHT * bars.len() as f64], items)
}

/// A name and its points.
pub(super) type Series = (String, Vec<(f64, f64)>);

#[derive(Clone, Copy)]
pub(super) enum Scale {
    Linear,
    Logarithmic,
}

impl Scale {
    fn height_of(self, value: f64) -> f64 {
        match self {
            Self::Linear => value.max(0.0),
            Self::Logarithmic => value.max(1.0).log10(),
        }
    }

    fn value_at(self, height: f64) -> f64 {
        match self {
            Self::Linear => height,
            Self::Logarithmic => 10f64.powf(height),
        }
    }
}

/// Round numbers from 0 to `most`, evenly apart and few enough to read.
fn ticks(most: f64) -> impl Iterator<Item = f64> {
    const MAX_GAPS: u8 = 8;
    let least_gap = (most / f64::from(MAX_GAPS)).max(1.0);
    let power = 10f64.powf(least_gap.log10().floor());
    let gap = [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&gap| gap >= least_gap)
        .unwrap_or(10.0 * power);
    (0..=MAX_GAPS).map(move |count| f64::from(count) * gap).filter(move |&tick| tick <= most)
}

pub(super) fn lines(title: &str, across: &str, series: &[Series], scale: Scale) -> Figure {
    // The edges of the plot.
    const LEFT: f64 = 58.0;
    const RIGHT: f64 = WIDTH - 22.0;
    const TOP: f64 = 28.0;
    const BOTTOM: f64 = 270.0;
    let legend_y = |index: usize| BOTTOM + 52.0 + 18.0 * index as f64;
    let is_finite = |point: &&(f64, f64)| point.1.is_finite();
    let points = || series.iter().flat_map(|(_, points)| points).filter(is_finite);
    let widest = points().map(|point| point.0).fold(1.0, f64::max);
    let highest = points().map(|point| scale.height_of(point.1)).fold(1.0, f64::max).ceil();
    let x_of = |x: f64| LEFT + x / widest * (RIGHT - LEFT);
    let y_of = |height: f64| BOTTOM - height / highest * (BOTTOM - TOP);

    let middle = (LEFT + RIGHT) / 2.0;
    let mut items =
        vec![text([middle, 14.0], TITLE, title), text([middle, BOTTOM + 32.0], Font::PLAIN, across)];
    for tick in ticks(highest) {
        let y = y_of(tick);
        items.push(Shape::line([LEFT, y], [RIGHT, y]).stroked(GRID_LINE));
        items.push(text([LEFT - 6.0, y + 4.0], RIGHT_ALIGNED, &number(scale.value_at(tick))));
    }
    items.extend(ticks(widest).map(|tick| text([x_of(tick), BOTTOM + 15.0], Font::PLAIN, &number(tick))));
    for (index, (name, points)) in series.iter().enumerate() {
        let points = points.iter().filter(is_finite).map(|&(x, y)| [x_of(x), y_of(scale.height_of(y))]);
        let colour = Colour::Rgb(COLOURS[index % COLOURS.len()]);
        let stroke = Stroke { pattern: PATTERNS[index % PATTERNS.len()], ..Stroke::new(colour, 2.0) };
        let y = legend_y(index);
        items.push(Shape::Polyline(points.collect()).stroked(stroke));
        items.push(Shape::line([LEFT, y], [LEFT + 22.0, y]).stroked(stroke));
        items.push(text([LEFT + 27.0, y + 4.0], LEFT_ALIGNED, &shortened(name, RIGHT - LEFT - 27.0)));
    }
    Figure::new(title, [WIDTH, legend_y(series.len())], items)
}
