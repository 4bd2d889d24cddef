//! A maze for a pencil: black walls, a gap and an arrow at each end, and the way as a grey line.

use super::Picture;
use super::grid::WALL;
use crate::base::svg;

type Cell = (usize, usize);

impl Picture {
    /// The cell of the outer wall beside an end, and the way that leads out through it.
    fn gap_beside(&self, (x, y): Cell) -> Option<(Cell, [f64; 2])> {
        let size = self.puzzle.size();
        let sides = [
            (y == 1, (x, 0), [0.0, -1.0]),
            (y + 2 == size.height, (x, y + 1), [0.0, 1.0]),
            (x == 1, (0, y), [-1.0, 0.0]),
            (x + 2 == size.width, (x + 1, y), [1.0, 0.0]),
        ];
        let is_wall = |cell| self.puzzle.map.cost(cell).is_none();
        sides
            .into_iter()
            .find(|&(is_beside, cell, _)| is_beside && is_wall(cell))
            .map(|(_, cell, out)| (cell, out))
    }

    fn walls(&self, gaps: &[Cell]) -> String {
        let grid = &self.puzzle.map.grid;
        let mut outline = String::new();
        for y in 0..grid.size.height {
            let cells = grid.row(y).iter().take(grid.size.width).enumerate();
            let is_wall = Vec::from_iter(cells.map(|(x, &cost)| cost == WALL && !gaps.contains(&(x, y))));
            let mut x = 0;
            for run in is_wall.chunk_by(|first, second| first == second) {
                if run[0] {
                    let (left, right) = (self.edge(x), self.edge(x + run.len()));
                    outline += &format!("M{left} {}H{right}V{}H{left}z", self.edge(y), self.edge(y + 1));
                }
                x += run.len();
            }
        }
        format!(r##"<path d="{outline}" fill="#000000"/>"##)
    }

    /// An arrow at the gap, or else a dot for the start and a ring for a goal.
    fn end_mark(&self, end: Cell, is_start: bool) -> String {
        let room = self.sizes[1] as f64;
        let Some((gap, [across, down])) = self.gap_beside(end) else {
            let (x, y) = self.centre(end);
            let fill = if is_start { "#000000" } else { "#ffffff" };
            let (radius, line) = (room * 0.3, room * 0.1);
            return format!(
                r##"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{fill}" stroke="#000000" stroke-width="{line:.1}"/>"##
            );
        };
        let (x, y) = self.centre(gap);
        let at = |out: f64, aside: f64| {
            format!(
                "{:.0},{:.0} ",
                x as f64 + room * (across * out + down * aside),
                y as f64 + room * (down * out + across * aside)
            )
        };
        let (tip, base) = if is_start { (0.3, 0.9) } else { (0.9, 0.3) };
        format!(
            r##"<polygon points="{}" fill="#000000"/>"##,
            [at(tip, 0.0), at(base, 0.35), at(base, -0.35)].concat()
        )
    }

    pub(super) fn in_black_and_white(&self) -> String {
        self.with_way(r##"stroke="#777777""##, "")
    }

    /// With a red line that walks the way, rests, and begins again.
    pub(super) fn animated(&self) -> String {
        const SECONDS_PER_STEP: f64 = 0.08;
        let seconds = (self.path.len() as f64 * SECONDS_PER_STEP).clamp(3.0, 30.0);
        let walking = format!(
            r#"<animate attributeName="stroke-dashoffset" values="1;0;0" keyTimes="0;0.85;1" dur="{seconds:.1}s" repeatCount="indefinite"/>"#
        );
        self.with_way(r##"stroke="#a12a18" pathLength="1" stroke-dasharray="1 2""##, &walking)
    }

    /// `stroke` is the attributes of the way's line, and `content` what stands inside that element.
    fn with_way(&self, stroke: &str, content: &str) -> String {
        let goals = self.puzzle.goals();
        let ends = std::iter::once(self.puzzle.start()).chain(goals);
        let gaps = Vec::from_iter(ends.clone().filter_map(|end| Some(self.gap_beside(end)?.0)));
        let points = self.path.iter().map(|&cell| self.centre(cell)).map(|(x, y)| format!("{x},{y} "));
        let way = format!(
            r##"<polyline points="{}" fill="none" {stroke} stroke-width="{}" stroke-linejoin="round">{content}</polyline>"##,
            points.collect::<String>(),
            (self.sizes[1] * 2).div_ceil(5)
        );
        let marks: String = ends.enumerate().map(|(index, end)| self.end_mark(end, index == 0)).collect();
        let margin = self.sizes[1] + self.sizes[0];
        let (width, height) = self.extent();
        let paper = r##"<rect width="100%" height="100%" fill="#ffffff"/>"##;
        let body = format!(
            r#"{paper}<g transform="translate({margin} {margin})">{}{way}{marks}</g>"#,
            self.walls(&gaps)
        );
        let extent = ((width + 2 * margin) as f64, (height + 2 * margin) as f64);
        svg::document(extent, &self.puzzle.size().to_string(), &body)
    }
}
