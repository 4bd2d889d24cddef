//! Small boards as figures.

use crate::base::figure::{Cap, Colour, Figure, Font, Item, Point, Shape, Stroke, group, text, text_width};
use crate::solver::Diagram;

const CELL: f64 = 16.0;
const BOARD_FILL: Colour = Colour::Rgb(0xf6ecd6);
const BOARD_OUTLINE: Stroke = Stroke::new(Colour::Rgb(0x6b4528), 1.0);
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

    /// The top left corner of a cell.
    fn corner(&self, x: usize, y: usize) -> Point {
        [x as f64 * self.cell_width, y as f64 * self.cell_height]
    }

    fn label_at(&self, x: f64, y: f64, label: &str) -> Item {
        let is_marked = self.marked == Some(label);
        let colour = if is_marked { Colour::WHITE } else { Colour::INK };
        let font = Font { colour, is_bold: is_marked, ..Font::PLAIN };
        text([(x + 0.5) * self.cell_width, (y + 0.5) * self.cell_height + 4.0], font, label)
    }

    fn shade(&self, fill: Colour, is_shaded: impl Fn(&str) -> bool) -> Option<Item> {
        let shaded = self.cells().filter(|(_, _, cell)| is_shaded(cell));
        let squares = Vec::from_iter(shaded.map(|(x, y, _)| [self.corner(x, y), self.corner(x + 1, y + 1)]));
        (!squares.is_empty()).then(|| Shape::Region(squares).filled(fill))
    }

    fn draw_cells(&self, items: &mut Vec<Item>) {
        let (columns, rows) = (self.rows[0].len(), self.rows.len());
        let across = (1..rows).map(|y| [self.corner(0, y), self.corner(columns, y)]);
        let down = (1..columns).map(|x| [self.corner(x, 0), self.corner(x, rows)]);
        let faint = Stroke { opacity: 0.2, ..Stroke::new(Colour::BLACK, 1.0) };
        items.push(Shape::Segments(across.chain(down).collect()).stroked(faint));
        items.extend(self.cells().map(|(x, y, cell)| self.label_at(x as f64, y as f64, cell)));
    }

    /// Each piece within its outline, with its label once.
    fn draw_pieces(&self, items: &mut Vec<Item>) {
        let mut outlines = Vec::new();
        let mut labels = Vec::new();
        for (x, y, label) in self.cells() {
            let differs = |x: usize, y: usize| self.rows.get(y).and_then(|row| row.get(x)) != Some(&label);
            let ([left, top], [right, bottom]) = (self.corner(x, y), self.corner(x + 1, y + 1));
            let sides = [
                (differs(x, y.wrapping_sub(1)), [[left, top], [right, top]]),
                (differs(x, y + 1), [[left, bottom], [right, bottom]]),
                (differs(x.wrapping_sub(1), y), [[left, top], [left, bottom]]),
                (differs(x + 1, y), [[right, top], [right, bottom]]),
            ];
            outlines.extend(sides.into_iter().filter(|(is_edge, _)| *is_edge).map(|(_, side)| side));
            let piece = Vec::from_iter(self.cells().filter(|cell| cell.2 == label).map(|(x, y, _)| (x, y)));
            if label != WALL && piece[0] == (x, y) {
                let (right, bottom) = piece[piece.len() - 1];
                let is_rectangle = right >= x && (right + 1 - x) * (bottom + 1 - y) == piece.len();
                let (right, bottom) = if is_rectangle { (right, bottom) } else { (x, y) };
                labels.push(self.label_at((x + right) as f64 / 2.0, (y + bottom) as f64 / 2.0, label));
            }
        }
        items.push(
            Shape::Segments(outlines).stroked(Stroke { cap: Cap::Square, ..Stroke::new(Colour::INK, 1.0) }),
        );
        items.extend(labels);
    }

    /// The board with the middle of its top edge at this point.
    pub fn draw(&self, [x, y]: Point, fill: Colour, outline: Stroke) -> Item {
        let (width, height) = self.extent();
        let ground = if self.diagram.has_pieces { Colour::WHITE } else { fill };
        let mut items = vec![Shape::rect([0.0; 2], [width, height]).painted(ground, outline)];
        let marked = self.shade(Colour::Rgb(0x444444), |cell| self.marked == Some(cell));
        if self.diagram.has_pieces {
            items.extend(self.shade(fill, |_| true));
            items.extend(self.shade(Colour::Rgb(0x999999), |cell| cell == WALL));
            items.extend(marked);
            self.draw_pieces(&mut items);
        } else {
            items.extend(marked);
            self.draw_cells(&mut items);
        }
        group([x - width / 2.0, y], items)
    }

    /// The board as a figure of its own, in greys.
    pub fn alone(&self, title: &str) -> Figure {
        let (width, height) = self.extent();
        let fill = if self.diagram.has_pieces { Colour::Rgb(0xe4e4e4) } else { Colour::WHITE };
        let board = self.draw([width / 2.0 + 2.0, 2.0], fill, Stroke::new(Colour::BLACK, 1.0));
        Figure::new(title, [width + 4.0, height + 4.0], vec![board])
    }
}

/// Diagrams in rows, each with its caption under it.
pub(super) fn boards(title: &str, boards: &[(String, &Diagram)]) -> Figure {
    in_rows(
        title,
        &Vec::from_iter(boards.iter().map(|(caption, diagram)| (&caption[..], Board::new(diagram)))),
    )
}

/// As `boards`, for the positions of a solution, each with the piece that has just moved marked.
pub(super) fn course(title: &str, boards: &[(String, &Diagram)]) -> Figure {
    let before = std::iter::once(None).chain(boards.iter().map(|&(_, diagram)| Some(diagram)));
    let marked = boards
        .iter()
        .zip(before)
        .map(|((caption, diagram), before)| (&caption[..], Board::new(diagram).after(before)));
    in_rows(title, &Vec::from_iter(marked))
}

fn in_rows(title: &str, boards: &[(&str, Board)]) -> Figure {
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
    let mut items = Vec::new();
    for (index, (caption, board)) in boards.iter().enumerate() {
        let x = ((index % columns) as f64 + 0.5) * column_width;
        let y = (index / columns) as f64 * row_height + 2.0;
        items.push(board.draw([x, y], BOARD_FILL, BOARD_OUTLINE));
        items.push(text([x, y + height + 14.0], Font::PLAIN, caption));
    }
    Figure::new(
        title,
        [columns as f64 * column_width, boards.len().div_ceil(columns) as f64 * row_height],
        items,
    )
}
