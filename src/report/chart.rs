//! Bar and line charts, as SVG.

use super::document::number;
use crate::base::svg::{self, text};

/// Narrow enough that the labels can still be read on a phone.
const WIDTH: f64 = 440.0;
const COLOURS: [&str; 8] =
    ["#c2492f", "#2f7fb5", "#2f9468", "#c08a1e", "#8a63b8", "#d4669b", "#3aa5a8", "#8a8a8a"];
/// They tell lines apart in black-and-white print.
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];
const TO_START: &str = "text-anchor=\"start\"";
const TO_END: &str = "text-anchor=\"end\"";

fn title_at(x: f64, title: &str) -> String {
    text(x, 14.0, "font-weight=\"bold\"", title)
}

/// A bar for each label, on a logarithmic scale, since searches differ by powers of ten.
pub(super) fn bars(title: &str, bars: &[(String, f64)]) -> String {
    const ROW_HEIGHT: f64 = 22.0;
    const WIDEST_LABELS: f64 = 270.0;
    const VALUE_WIDTH: f64 = 70.0;
    let longest = bars.iter().map(|(label, _)| svg::text_width(label)).fold(0.0, f64::max);
    let left = (longest + 10.0).min(WIDEST_LABELS);
    let most = bars.iter().map(|&(_, value)| value.ln_1p()).fold(1.0, f64::max);
    let mut body = title_at(WIDTH / 2.0, title);
    for (index, (label, value)) in bars.iter().enumerate() {
        let y = 26.0 + ROW_HEIGHT * index as f64;
        let length = value.ln_1p() / most * (WIDTH - left - VALUE_WIDTH);
        body += &format!(
            "<rect x=\"{left}\" y=\"{y}\" width=\"{length:.1}\" height=\"15\" fill=\"{}\"/>",
            COLOURS[0]
        );
        body += &text(left - 6.0, y + 12.0, TO_END, label);
        body += &text(left + length + 5.0, y + 12.0, TO_START, &number(*value));
    }
    svg::document((WIDTH, 32.0 + ROW_HEIGHT * bars.len() as f64), title, &body)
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

/// Whole numbers from 0 to `most`, evenly apart and few enough to read.
fn ticks(most: f64) -> impl Iterator<Item = f64> {
    const MAX_GAPS: u8 = 8;
    let gap = (most / f64::from(MAX_GAPS)).ceil();
    (0..=MAX_GAPS).map(move |count| f64::from(count) * gap).filter(move |&tick| tick <= most)
}

pub(super) fn lines(title: &str, across: &str, series: &[Series], scale: Scale) -> String {
    // The edges of the plot.
    const LEFT: f64 = 58.0;
    const RIGHT: f64 = WIDTH - 12.0;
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
    let mut body = title_at(middle, title) + &text(middle, BOTTOM + 32.0, "", across);
    for tick in ticks(highest) {
        let y = y_of(tick);
        body +=
            &format!("<path d=\"M{LEFT} {y:.1}H{RIGHT}\" stroke=\"currentColor\" stroke-opacity=\".18\"/>");
        body += &text(LEFT - 6.0, y + 4.0, TO_END, &number(scale.value_at(tick)));
    }
    body.extend(ticks(widest).map(|tick| text(x_of(tick), BOTTOM + 15.0, "", &number(tick))));
    for (index, (name, points)) in series.iter().enumerate() {
        let write = |&(x, y): &(f64, f64)| format!("{:.1},{:.1} ", x_of(x), y_of(scale.height_of(y)));
        let points: String = points.iter().filter(is_finite).map(write).collect();
        let colour = COLOURS[index % COLOURS.len()];
        let dashes = DASHES[index % DASHES.len()];
        let stroke =
            format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"");
        let y = legend_y(index);
        body += &format!("<polyline points=\"{points}\" {stroke}/><path d=\"M{LEFT} {y}h22\" {stroke}/>");
        body += &text(LEFT + 27.0, y + 4.0, TO_START, name);
    }
    svg::document((WIDTH, legend_y(series.len())), title, &body)
}
