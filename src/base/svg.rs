//! The frame and the text of a drawing. Everything is styled by attributes, so it works under any content policy.

use super::text::escape_markup;

pub(crate) fn document((width, height): (f64, f64), title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width:.0} {height:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"11\" text-anchor=\"middle\" fill=\"currentColor\"><title>{}</title>\n{body}</svg>\n",
        escape_markup(title)
    )
}

pub(crate) fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>", escape_markup(content))
}

/// An estimate, since the font is the reader's.
pub(crate) fn text_width(content: &str) -> f64 {
    content.chars().map(|letter| if letter.is_ascii() { 6.5 } else { 11.0 }).sum()
}
