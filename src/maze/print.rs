//! A maze for a pencil: black walls, a gap and an arrow at each end, and the way as a grey line.

use super::Picture;
use crate::base::figure::{Colour, Figure, Item, Pattern, Shape, Stroke, group};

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

    /// An arrow at the gap, or else a dot for the start and a ring for a goal.
    fn end_mark(&self, end: Cell, is_start: bool) -> Item {
        let room = self.sizes[1] as f64;
        let Some((gap, [across, down])) = self.gap_beside(end) else {
            let fill = if is_start { Colour::BLACK } else { Colour::WHITE };
            let dot = Shape::Circle { centre: self.point(end), radius: room * 0.3 };
            return dot.painted(fill, Stroke::new(Colour::BLACK, room * 0.1));
        };
        let [x, y] = self.point(gap);
        let at = |out: f64, aside: f64| {
            [x + room * (across * out + down * aside), y + room * (down * out + across * aside)]
        };
        let (tip, base) = if is_start { (0.3, 0.9) } else { (0.9, 0.3) };
        Shape::Polygon(vec![at(tip, 0.0), at(base, 0.35), at(base, -0.35)]).filled(Colour::BLACK)
    }

    pub(super) fn in_black_and_white(&self) -> Figure {
        self.with_path(Colour::Rgb(0x777777), Pattern::Solid)
    }

    /// With a red line that walks the way, rests, and begins again.
    pub(super) fn animated(&self) -> Figure {
        const SECONDS_PER_STEP: f64 = 0.08;
        let seconds = (self.path.len() as f64 * SECONDS_PER_STEP).clamp(3.0, 30.0);
        self.with_path(Colour::Rgb(0xa12a18), Pattern::Growing { seconds })
    }

    fn with_path(&self, colour: Colour, pattern: Pattern) -> Figure {
        let size = self.puzzle.size();
        let ends = std::iter::once(self.puzzle.start()).chain(self.puzzle.goals());
        let gaps = Vec::from_iter(ends.clone().filter_map(|end| Some(self.gap_beside(end)?.0)));
        let walls =
            self.region(0..size.height, |cell| self.puzzle.map.cost(cell).is_none() && !gaps.contains(&cell));
        let stroke = Stroke { pattern, ..Stroke::new(colour, (self.sizes[1] * 2).div_ceil(5) as f64) };
        let mut maze = vec![walls.filled(Colour::BLACK), self.path_line(stroke)];
        maze.extend(ends.enumerate().map(|(index, end)| self.end_mark(end, index == 0)));

        let margin = (self.sizes[1] + self.sizes[0]) as f64;
        let (width, height) = self.extent();
        let extent = [width, height].map(|length| length as f64 + 2.0 * margin);
        let paper = Shape::rect([0.0; 2], extent).filled(Colour::WHITE);
        Figure::new(&size.to_string(), extent, vec![paper, group([margin; 2], maze)])
    }
}
