//! Small boards and text in SVG. Everything is styled by attributes, so it works under any content policy.

use crate::base::text::displayable;
use crate::solver::Diagram;

const CELL: f64 = 16.0;

/// Text as it may stand in XML or HTML, in an element or an attribute.
pub(super) fn escape(text: &str) -> String {
    displayable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn document((width, height): (f64, f64), title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width:.0} {height:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"11\" text-anchor=\"middle\" fill=\"currentColor\"><title>{}</title>\n{body}</svg>\n",
        escape(title)
    )
}

pub(super) fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>", escape(content))
}

/// An estimate, since the font is the reader's.
pub(super) fn text_width(content: &str) -> f64 {
    content.chars().map(|letter| if letter.is_ascii() { 6.5 } else { 11.0 }).sum()
}

/// A diagram, measured for drawing.
pub(super) struct Board<'a> {
    diagram: &'a Diagram,
    rows: Vec<Vec<&'a str>>,
    cell_width: f64,
}

impl<'a> Board<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        const PADDING: f64 = 3.0;
        let rows = diagram.rows();
        // A lone label looks better in a box that is wider than it is high.
        let narrowest = if rows.len() == 1 { 2.0 * CELL } else { CELL };
        let cell_width =
            rows.iter().flatten().map(|cell| text_width(cell) + PADDING).fold(narrowest, f64::max);
        Self { diagram, rows, cell_width }
    }

    pub fn extent(&self) -> (f64, f64) {
        (self.rows[0].len() as f64 * self.cell_width, self.rows.len() as f64 * CELL)
    }

    /// The board with the middle of its top edge at (x, y).
    pub fn draw(&self, x: f64, y: f64, fill: &str, outline: &str) -> String {
        let (width, height) = self.extent();
        let mut labels = String::new();
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !self.diagram.is_blank(cell)) {
                labels += &text((column as f64 + 0.5) * self.cell_width, row as f64 * CELL + 12.0, "", cell);
            }
        }
        let across = (1..self.rows.len()).map(|row| format!("M0 {}h{width}", row as f64 * CELL));
        let down =
            (1..self.rows[0].len()).map(|column| format!("M{} 0v{height}", column as f64 * self.cell_width));
        let lines: String = across.chain(down).collect();
        let left = x - width / 2.0;
        format!(
            "<g transform=\"translate({left:.1} {y:.1})\" fill=\"#222\"><rect width=\"{width}\" height=\"{height}\" fill=\"{fill}\" {outline}/>\
             <path d=\"{lines}\" stroke=\"#0003\"/>{labels}</g>\n"
        )
    }
}

/// Diagrams in rows, each with its caption under it.
pub(super) fn boards(title: &str, boards: &[(String, &Diagram)]) -> String {
    const PAGE_WIDTH: f64 = 680.0;
    let caption_width =
        |caption: &str| caption.chars().map(|letter| if letter.is_ascii() { 6.0 } else { 11.0 }).sum();
    let mut width = 0.0f64;
    let mut height = 0.0f64;
    for (caption, diagram) in boards {
        let extent = Board::new(diagram).extent();
        width = width.max(extent.0).max(caption_width(caption));
        height = height.max(extent.1);
    }
    let column_width = width + 18.0;
    let row_height = height + 30.0;
    let columns = ((PAGE_WIDTH / column_width) as usize).clamp(1, boards.len().max(1));
    let mut body = String::new();
    for (index, (caption, diagram)) in boards.iter().enumerate() {
        let x = ((index % columns) as f64 + 0.5) * column_width;
        let y = (index / columns) as f64 * row_height + 2.0;
        body += &Board::new(diagram).draw(x, y, "#f6ecd6", "stroke=\"#6b4528\"");
        body += &text(x, y + height + 14.0, "", caption);
    }
    document(
        (columns as f64 * column_width, boards.len().div_ceil(columns) as f64 * row_height),
        title,
        &body,
    )
}
