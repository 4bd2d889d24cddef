//! Bar and line charts, as SVG.

use super::document::number;
use super::svg::{self, text};

/// Narrow enough that the labels can still be read on a phone.
const WIDTH: f64 = 440.0;
const COLOURS: [&str; 8] =
    ["#c2492f", "#2f7fb5", "#2f9468", "#c08a1e", "#8a63b8", "#d4669b", "#3aa5a8", "#8a8a8a"];

/// A bar for each label, on a logarithmic scale, since searches differ by powers of ten.
pub(super) fn bars(title: &str, bars: &[(String, f64)]) -> String {
    let longest = bars.iter().map(|(label, _)| svg::text_width(label)).fold(0.0, f64::max);
    let left = (longest + 10.0).min(230.0);
    let most = bars.iter().map(|&(_, value)| value.ln_1p()).fold(1.0, f64::max);
    let bar = |(index, (label, value)): (usize, &(String, f64))| {
        let (y, length) = (26.0 + 22.0 * index as f64, value.ln_1p() / most * (WIDTH - left - 70.0));
        let shape = format!(
            "<rect x=\"{left}\" y=\"{y}\" width=\"{length:.1}\" height=\"15\" fill=\"{}\"/>",
            COLOURS[0]
        );
        shape
            + &text(left - 6.0, y + 12.0, "text-anchor=\"end\"", label)
            + &text(left + length + 5.0, y + 12.0, "text-anchor=\"start\"", &number(*value))
    };
    let body = text(WIDTH / 2.0, 14.0, "font-weight=\"bold\"", title)
        + &bars.iter().enumerate().map(bar).collect::<String>();
    svg::document((WIDTH, 32.0 + 22.0 * bars.len() as f64), title, &body)
}

/// A name and its points.
pub(super) type Series = (String, Vec<(f64, f64)>);

pub(super) fn lines(title: &str, across: &str, series: &[Series], is_logarithmic: bool) -> String {
    let (left, right, top, bottom) = (58.0, WIDTH - 12.0, 28.0, 270.0);
    let legend_y = |index: usize| bottom + 52.0 + 18.0 * index as f64;
    let scale = |value: f64| if is_logarithmic { value.max(1.0).log10() } else { value };
    let points = || series.iter().flat_map(|(_, points)| points);
    let (widest, highest) = (
        points().map(|point| point.0).fold(1.0, f64::max),
        points().map(|point| scale(point.1)).fold(1.0, f64::max).ceil(),
    );
    let (x_of, y_of) =
        (|x: f64| left + x / widest * (right - left), |y: f64| bottom - y / highest * (bottom - top));
    let ticks = |most: f64| (0..=most as usize).step_by((most / 8.0).ceil() as usize).map(|tick| tick as f64);

    let mut body = text((left + right) / 2.0, 14.0, "font-weight=\"bold\"", title)
        + &text((left + right) / 2.0, bottom + 32.0, "", across);
    for tick in ticks(highest) {
        body += &format!(
            "<path d=\"M{left} {:.1}H{right}\" stroke=\"currentColor\" stroke-opacity=\".18\"/>",
            y_of(tick)
        );
        body += &text(
            left - 6.0,
            y_of(tick) + 4.0,
            "text-anchor=\"end\"",
            &number(if is_logarithmic { 10f64.powf(tick) } else { tick }),
        );
    }
    body.extend(ticks(widest).map(|tick| text(x_of(tick), bottom + 15.0, "", &number(tick))));
    for (index, ((name, points), colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let points: String =
            points.iter().map(|&(x, y)| format!("{:.1},{:.1} ", x_of(x), y_of(scale(y)))).collect();
        // Dashes tell the lines apart in black-and-white print.
        let (y, stroke) = (
            legend_y(index),
            format!(
                "fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{}\"",
                ["none", "7 3", "2 3"][index % 3]
            ),
        );
        body += &format!("<polyline points=\"{points}\" {stroke}/><path d=\"M{left} {y}h22\" {stroke}/>");
        body += &text(left + 27.0, y + 4.0, "text-anchor=\"start\"", name);
    }
    svg::document((WIDTH, legend_y(series.len())), title, &body)
}
