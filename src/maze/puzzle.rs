//! A map with two ends, as a member of the families.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::grid::{CellId, Grid, WALL, symbol};
use super::model::MazeModel;
use super::read::{self, Setup};
use super::{Diagonals, Move, tuned};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::text::excerpt;
use crate::input::move_words;
use crate::search::{Meter, Outcome};
use crate::solver::Solver;
use crate::solver::{Family, JobError, Reading};

/// A map, a start, a goal and a rule for diagonals. Cells are `(column, row)`, from 0 at the top left.
///
/// It parses from every text that the command line reads, and displays in our own. Clones share the map.
#[derive(Clone)]
pub struct Puzzle {
    pub(crate) grid: Arc<Grid>,
    precomputed: Arc<tuned::Precomputed>,
    pub(crate) start: CellId,
    pub(crate) goal: CellId,
    pub(crate) rule: Diagonals,
}

impl Puzzle {
    /// A map on which entering a cell costs `cost(column, row)`: from 1 to 9, or 0 for a wall.
    ///
    /// # Errors
    /// If the map is empty or too large, a cost is over 9, or an end is outside it or on a wall.
    pub fn new(
        size: Size,
        cost: impl Fn(usize, usize) -> u8,
        start: (usize, usize),
        goal: (usize, usize),
    ) -> Result<Self, Error> {
        let grid = Grid::build(size, |y, row| {
            row.iter_mut().enumerate().for_each(|(x, cell)| *cell = cost(x, y));
            row.iter()
                .position(|&cost| cost > 9)
                .map_or(Ok(()), |x| Err(refuse!(BadOption, "maze.cost", x = x, y = y)))
        })?;
        Self::on(Arc::new(grid), start, goal)
    }

    pub(super) fn on(grid: Arc<Grid>, start: (usize, usize), goal: (usize, usize)) -> Result<Self, Error> {
        let check = |(x, y): (usize, usize), [outside, on_wall]: [&'static str; 2]| {
            if x >= grid.size.width || y >= grid.size.height {
                Err(refuse!(OutsideMap, outside, x = x, y = y, size = grid.size))
            } else if grid.cost(grid.id((x, y))) == WALL {
                Err(refuse!(OnWall, on_wall, x = x, y = y))
            } else {
                Ok(grid.id((x, y)))
            }
        };
        let start = check(start, ["maze.start-outside", "maze.start-on-wall"])?;
        let goal = check(goal, ["maze.goal-outside", "maze.goal-on-wall"])?;
        Ok(Self { grid, precomputed: Arc::default(), start, goal, rule: Diagonals::Never })
    }

    /// Reads a file's content: a text in any encoding, a PNG, or a Moving AI map. `ends` are used in place of
    /// any that it marks.
    ///
    /// # Errors
    /// If the content is no maze, or its ends are missing, outside it or on a wall.
    pub fn from_bytes(bytes: &[u8], ends: Option<[(usize, usize); 2]>) -> Result<Self, Error> {
        let written = |end: usize| ends.map(|ends| format!("{},{}", ends[end].0, ends[end].1));
        Ok(read::read_puzzle(bytes, &Setup { from: written(0), to: written(1), ..Setup::default() })?.puzzle)
    }

    /// Another query on the same map.
    ///
    /// # Errors
    /// If an end is outside the map or on a wall.
    pub fn between(&self, start: (usize, usize), goal: (usize, usize)) -> Result<Self, Error> {
        Ok(Self {
            precomputed: self.precomputed.clone(),
            ..Self::on(Arc::clone(&self.grid), start, goal)?.diagonals(self.rule)
        })
    }

    /// Allows diagonals by this rule.
    pub fn diagonals(self, rule: Diagonals) -> Self {
        Self { rule, ..self }
    }

    /// Spends a little time now to speed up many queries on this map.
    pub fn prepare(&self) {
        tuned::prepare(&self.grid, &self.precomputed);
    }

    /// The map's width and height in cells.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// The start.
    pub fn start(&self) -> (usize, usize) {
        self.grid.locate(self.start)
    }

    /// The goal.
    pub fn goal(&self) -> (usize, usize) {
        self.grid.locate(self.goal)
    }

    /// The cost of entering a cell, or `None` for a wall or a cell outside the map.
    pub fn cost(&self, (x, y): (usize, usize)) -> Option<u8> {
        (y < self.grid.size.height)
            .then(|| self.grid.row(y).get(x).copied())
            .flatten()
            .filter(|&cost| cost != WALL)
    }

    pub(crate) fn has_unit_costs(&self) -> bool {
        !self.grid.has_terrain && self.rule == Diagonals::Never
    }

    /// One row in our own text, with or without `S` and `G`.
    pub(crate) fn write_row(&self, y: usize, with_ends: bool) -> String {
        let mut row: Vec<u8> = self.grid.row(y).iter().map(|&cost| symbol(cost)).collect();
        for ((x, _), mark) in
            [(self.goal(), b'G'), (self.start(), b'S')].into_iter().filter(|(end, _)| with_ends && end.1 == y)
        {
            row[x] = mark;
        }
        String::from_utf8(row).expect("symbols are ASCII")
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.size().height).try_for_each(|y| writeln!(formatter, "{}", self.write_row(y, true)))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} maze from {:?} to {:?}, diagonals {}",
            self.size(),
            self.start(),
            self.goal(),
            self.rule
        )
    }
}

impl std::str::FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes(), None)
    }
}

impl crate::Puzzle for Puzzle {
    type Move = Move;
}

impl Family for Puzzle {
    type State = CellId;
    type Step = Move;
    type Setup = Setup;
    type Model<'a> = MazeModel<'a>;

    /// The largest map, with a separator after each cell.
    const MOST_BYTES: usize = 520 << 20;
    const JUMPS: bool = true;

    fn read(bytes: &[u8], setup: &Setup) -> Result<Reading<Self>, Error> {
        read::read_puzzle(bytes, setup)
    }

    fn initial(&self) -> CellId {
        self.start
    }

    fn starting_at(&self, start: CellId) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, cell: &CellId) -> bool {
        *cell == self.goal
    }

    fn write_state(&self, cell: &CellId) -> String {
        let (x, y) = self.grid.locate(*cell);
        format!("{x},{y}")
    }

    fn write_goal(&self) -> String {
        self.write_state(&self.goal)
    }

    fn play(&self, cell: &mut CellId, step: &Move) -> f64 {
        *cell = self.grid.beside(*cell, step.offset());
        f64::from(self.grid.cost(*cell)) * if step.is_diagonal() { std::f64::consts::SQRT_2 } else { 1.0 }
    }

    fn read_steps(&self, text: &str) -> Result<Vec<Move>, Error> {
        let (mut cell, mut moves) = (self.start, Vec::new());
        for word in move_words(text) {
            // Without diagonals, `DR` can only be two moves.
            let diagonal =
                word.parse::<Move>().ok().filter(|_| self.rule != Diagonals::Never && word.len() == 2);
            let letters = word.chars().map(|letter| crate::Direction::from_letter(letter).map(Move::from));
            for step in diagonal.map_or_else(|| letters.collect(), |step| vec![Some(step)]) {
                let (number, at) = (moves.len() + 1, || self.write_state(&cell));
                let step = step.ok_or_else(|| {
                    refuse!(IllegalMove, "maze.not-a-move", number = number, text = excerpt(&word))
                })?;
                let next = self.grid.step(cell, step, self.rule);
                cell = next.ok_or_else(|| {
                    refuse!(IllegalMove, "maze.blocked", number = number, text = step, cell = at())
                })?;
                moves.push(step);
            }
        }
        Ok(moves)
    }

    fn write_steps(&self, moves: &[Move]) -> Vec<Cow<'static, str>> {
        moves.iter().map(|step| step.name().into()).collect()
    }

    fn solve_tuned(&self, solver: &Solver) -> Result<Outcome<Move>, Error> {
        tuned::solve(&self.grid, &self.precomputed, [self.start, self.goal], self.rule, solver)
    }

    fn model(&self, solver: &Solver, _meter: &Meter) -> Result<MazeModel<'_>, JobError> {
        Ok(MazeModel::new(self, solver)?)
    }
}
