//! Small boards in SVG.

use crate::base::svg::{document, text, text_width};
use crate::solver::Diagram;

const CELL: f64 = 16.0;
pub(super) const BOARD_FILL: &str = "#f6ecd6";
pub(super) const BOARD_OUTLINE: &str = "stroke=\"#6b4528\"";
const WALL: &str = "#";

/// A diagram, measured for drawing.
pub(super) struct Board<'a> {
    diagram: &'a Diagram,
    rows: Vec<Vec<&'a str>>,
    cell_width: f64,
    cell_height: f64,
    /// The label of a piece that is drawn dark.
    marked: Option<&'a str>,
}

impl<'a> Board<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        const PADDING: f64 = 3.0;
        let rows = diagram.rows();
        // A lone label looks better in a box that is wider than it is high.
        let narrowest = if rows.len() == 1 && !diagram.has_pieces { 2.0 * CELL } else { CELL };
        let cell_width =
            rows.iter().flatten().map(|cell| text_width(cell) + PADDING).fold(narrowest, f64::max);
        let cell_height = if diagram.has_pieces { cell_width } else { CELL };
        Self { diagram, rows, cell_width, cell_height, marked: None }
    }

    /// With the piece that has moved since `before` marked.
    pub fn after(self, before: Option<&Diagram>) -> Self {
        Self { marked: before.and_then(|before| self.diagram.moved_since(before)), ..self }
    }

    pub fn extent(&self) -> (f64, f64) {
        (self.rows[0].len() as f64 * self.cell_width, self.rows.len() as f64 * self.cell_height)
    }

    /// Each cell that is not blank, with its column and row.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, &'a str)> {
        let rows = self.rows.iter().enumerate();
        let cells = rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &cell)| (x, y, cell)));
        cells.filter(|(_, _, cell)| !self.diagram.is_blank(cell))
    }

    fn label_at(&self, x: f64, y: f64, label: &str) -> String {
        let ink = if self.marked == Some(label) { "fill=\"#ffffff\" font-weight=\"bold\"" } else { "" };
        text((x + 0.5) * self.cell_width, (y + 0.5) * self.cell_height + 4.0, ink, label)
    }

    fn square(&self, x: usize, y: usize) -> String {
        let (width, height) = (self.cell_width, self.cell_height);
        format!("M{} {}h{width}v{height}h-{width}z", x as f64 * width, y as f64 * height)
    }

    /// The cells that are shaded, as one path.
    fn shade(&self, fill: &str, is_shaded: impl Fn(&str) -> bool) -> String {
        let squares: String =
            self.cells().filter(|(_, _, cell)| is_shaded(cell)).map(|(x, y, _)| self.square(x, y)).collect();
        if squares.is_empty() { squares } else { format!("<path d=\"{squares}\" fill=\"{fill}\"/>") }
    }

    fn draw_cells(&self) -> String {
        let (width, height) = self.extent();
        let across = (1..self.rows.len()).map(|row| format!("M0 {}h{width}", row as f64 * self.cell_height));
        let down =
            (1..self.rows[0].len()).map(|column| format!("M{} 0v{height}", column as f64 * self.cell_width));
        let lines: String = across.chain(down).collect();
        let labels: String =
            self.cells().map(|(x, y, cell)| self.label_at(x as f64, y as f64, cell)).collect();
        format!("<path d=\"{lines}\" fill=\"none\" stroke=\"#0003\"/>{labels}")
    }

    /// Each piece within its outline, with its label once.
    fn draw_pieces(&self) -> String {
        let (width, height) = (self.cell_width, self.cell_height);
        let mut outlines = String::new();
        let mut labels = String::new();
        for (x, y, label) in self.cells() {
            let differs = |x: usize, y: usize| self.rows.get(y).and_then(|row| row.get(x)) != Some(&label);
            let (left, top) = (x as f64 * width, y as f64 * height);
            let sides = [
                (differs(x, y.wrapping_sub(1)), format!("M{left} {top}h{width}")),
                (differs(x, y + 1), format!("M{left} {}h{width}", top + height)),
                (differs(x.wrapping_sub(1), y), format!("M{left} {top}v{height}")),
                (differs(x + 1, y), format!("M{} {top}v{height}", left + width)),
            ];
            outlines.extend(sides.into_iter().filter(|(is_edge, _)| *is_edge).map(|(_, side)| side));
            let piece = Vec::from_iter(self.cells().filter(|cell| cell.2 == label).map(|(x, y, _)| (x, y)));
            if label != WALL && piece[0] == (x, y) {
                let (right, bottom) = piece[piece.len() - 1];
                let is_rectangle = right >= x && (right + 1 - x) * (bottom + 1 - y) == piece.len();
                let (right, bottom) = if is_rectangle { (right, bottom) } else { (x, y) };
                labels += &self.label_at((x + right) as f64 / 2.0, (y + bottom) as f64 / 2.0, label);
            }
        }
        format!("<path d=\"{outlines}\" fill=\"none\" stroke=\"#222\" stroke-linecap=\"square\"/>{labels}")
    }

    /// The board with the middle of its top edge at (x, y).
    pub fn draw(&self, x: f64, y: f64, fill: &str, outline: &str) -> String {
        let (width, height) = self.extent();
        let marked = self.shade("#444444", |cell| self.marked == Some(cell));
        let (ground, content) = if self.diagram.has_pieces {
            let shades = self.shade(fill, |_| true) + &self.shade("#999999", |cell| cell == WALL);
            ("#ffffff", shades + &marked + &self.draw_pieces())
        } else {
            (fill, marked + &self.draw_cells())
        };
        let left = x - width / 2.0;
        format!(
            "<g transform=\"translate({left:.1} {y:.1})\" fill=\"#222\"><rect width=\"{width}\" height=\"{height}\" fill=\"{ground}\" {outline}/>{content}</g>\n"
        )
    }

    /// The board as a drawing of its own, in greys.
    pub fn alone(&self, title: &str) -> String {
        let (width, height) = self.extent();
        let fill = if self.diagram.has_pieces { "#e4e4e4" } else { "#ffffff" };
        document(
            (width + 4.0, height + 4.0),
            title,
            &self.draw(width / 2.0 + 2.0, 2.0, fill, "stroke=\"#000\""),
        )
    }
}

/// Diagrams in rows, each with its caption under it.
pub(super) fn boards(title: &str, boards: &[(String, &Diagram)]) -> String {
    in_rows(
        title,
        &Vec::from_iter(boards.iter().map(|(caption, diagram)| (&caption[..], Board::new(diagram)))),
    )
}

/// As `boards`, for the positions of a solution, each with the piece that has just moved marked.
pub(super) fn course(title: &str, boards: &[(String, &Diagram)]) -> String {
    let before = std::iter::once(None).chain(boards.iter().map(|&(_, diagram)| Some(diagram)));
    let marked = boards
        .iter()
        .zip(before)
        .map(|((caption, diagram), before)| (&caption[..], Board::new(diagram).after(before)));
    in_rows(title, &Vec::from_iter(marked))
}

fn in_rows(title: &str, boards: &[(&str, Board)]) -> String {
    const PAGE_WIDTH: f64 = 700.0;
    let mut width = 0.0f64;
    let mut height = 0.0f64;
    for (caption, board) in boards {
        width = width.max(board.extent().0).max(text_width(caption));
        height = height.max(board.extent().1);
    }
    let column_width = width + 12.0;
    let row_height = height + 26.0;
    let columns = ((PAGE_WIDTH / column_width) as usize).clamp(1, boards.len().max(1));
    let mut body = String::new();
    for (index, (caption, board)) in boards.iter().enumerate() {
        let x = ((index % columns) as f64 + 0.5) * column_width;
        let y = (index / columns) as f64 * row_height + 2.0;
        body += &board.draw(x, y, BOARD_FILL, BOARD_OUTLINE);
        body += &text(x, y + height + 14.0, "", caption);
    }
    document(
        (columns as f64 * column_width, boards.len().div_ceil(columns) as f64 * row_height),
        title,
        &body,
    )
}
