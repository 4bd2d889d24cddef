//! Small boards and text in SVG. Everything is styled by attributes, so it works under any content policy.

const CELL: f64 = 16.0;

/// Text as it may stand in XML or HTML, in an element or an attribute.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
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

/// A state's written form, drawn as its grid. One with no rows, such as a maze's `3,4`, is one cell.
pub(super) struct Board<'a> {
    rows: Vec<Vec<&'a str>>,
    cell_width: f64,
}

impl<'a> Board<'a> {
    pub fn new(state: &'a str) -> Self {
        let cells = |row: &'a str| match (state.contains(' '), state.contains('/')) {
            (false, true) => row.split_inclusive(|_| true).collect(),
            _ => row.split(' ').collect(),
        };
        let rows: Vec<Vec<&str>> = state.split('/').map(cells).collect();
        let width = |cell: &&str| text_width(cell) + 3.0;
        Self {
            cell_width: rows
                .iter()
                .flatten()
                .map(width)
                .fold(if rows.len() == 1 { 2.0 * CELL } else { CELL }, f64::max),
            rows,
        }
    }

    pub fn extent(&self) -> (f64, f64) {
        (self.rows[0].len() as f64 * self.cell_width, self.rows.len() as f64 * CELL)
    }

    /// The board with the middle of its top edge at (x, y).
    pub fn draw(&self, x: f64, y: f64, fill: &str, outline: &str) -> String {
        let ((width, height), mut body) = (self.extent(), String::new());
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, &cell) in cells.iter().enumerate().filter(|(_, cell)| !["0", "."].contains(cell)) {
                body += &text((column as f64 + 0.5) * self.cell_width, row as f64 * CELL + 12.0, "", cell);
            }
        }
        let across = (1..self.rows.len()).map(|row| format!("M0 {}h{width}", row as f64 * CELL));
        let lines: String = across
            .chain(
                (1..self.rows[0].len())
                    .map(|column| format!("M{} 0v{height}", column as f64 * self.cell_width)),
            )
            .collect();
        format!(
            "<g transform=\"translate({:.1} {y:.1})\" fill=\"#222\"><rect width=\"{width}\" height=\"{height}\" fill=\"{fill}\" {outline}/>\
             <path d=\"{lines}\" stroke=\"#0003\"/>{body}</g>\n",
            x - width / 2.0
        )
    }
}

/// Boards in rows, each with a caption under it.
pub(super) fn boards(title: &str, boards: &[(String, String)]) -> String {
    const PAGE_WIDTH: f64 = 680.0;
    let (width, height) = boards.first().map_or((0.0, 0.0), |(_, state)| Board::new(state).extent());
    let longest = boards
        .iter()
        .map(|(caption, _)| caption.chars().map(|letter| if letter.is_ascii() { 6.0 } else { 11.0 }).sum())
        .fold(0.0, f64::max);
    let (pitch, line) = (width.max(longest) + 18.0, height + 30.0);
    let across = ((PAGE_WIDTH / pitch) as usize).clamp(1, boards.len().max(1));
    let draw = |(index, (caption, state)): (usize, &(String, String))| {
        let (x, y) = (((index % across) as f64 + 0.5) * pitch, (index / across) as f64 * line + 2.0);
        Board::new(state).draw(x, y, "#f6ecd6", "stroke=\"#6b4528\"")
            + &text(x, y + height + 14.0, "", caption)
    };
    let extent = (across as f64 * pitch, boards.len().div_ceil(across) as f64 * line);
    document(extent, title, &boards.iter().enumerate().map(draw).collect::<String>())
}
