//! A map with a start and its goals.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::goals::Goals;
use super::grid::{CellId, Grid, MAX_DIGIT_COST};
use super::{Cells, Diagonals, Map, Move, Visit};
use crate::base::error::{Error, ErrorCode, error};
use crate::base::geometry::Size;
use crate::base::message::message;

/// A query: a [`Map`], a start, and one goal or several. Cells are `(column, row)`, from 0 at the top left.
///
/// It parses from every text that the command line reads, and displays in our own. Clones share the map.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "PlainPuzzle", try_from = "PlainPuzzle")]
pub struct Puzzle {
    pub(crate) map: Map,
    pub(crate) start: CellId,
    pub(crate) goals: Goals,
}

impl Map {
    /// The puzzle of going from one `(column, row)` to another.
    ///
    /// # Errors
    /// If an end is outside the map or on a wall.
    pub fn query(&self, start: (usize, usize), goal: (usize, usize)) -> Result<Puzzle, Error> {
        let puzzle = self.query_towards(start, goal)?;
        self.checked_end(goal, "maze.goal-outside", "maze.goal-on-wall")?;
        Ok(puzzle)
    }

    /// As [`query`](Self::query), where the goal may be a wall. It is for [`Solver::closest`](crate::Solver::closest).
    ///
    /// # Errors
    /// If an end is outside the map, or the start is on a wall.
    pub fn query_towards(&self, start: (usize, usize), (x, y): (usize, usize)) -> Result<Puzzle, Error> {
        let start = self.checked_end(start, "maze.start-outside", "maze.start-on-wall")?;
        if x >= self.size().width || y >= self.size().height {
            self.checked_end((x, y), "maze.goal-outside", "maze.goal-on-wall")?;
        }
        Ok(Puzzle { map: self.clone(), start, goals: Goals::one(self.grid.id((x, y))) })
    }

    /// The puzzle of going from a `(column, row)` to the nearest of several, or through all of them.
    ///
    /// # Errors
    /// If there is no goal, or an end is outside the map or on a wall.
    pub fn query_goals(
        &self,
        start: (usize, usize),
        goals: &[(usize, usize)],
        visit: Visit,
    ) -> Result<Puzzle, Error> {
        let start = self.checked_end(start, "maze.start-outside", "maze.start-on-wall")?;
        Ok(Puzzle { map: self.clone(), start, goals: self.checked_goals(goals, visit)? })
    }

    pub(super) fn checked_goals(&self, goals: &[(usize, usize)], visit: Visit) -> Result<Goals, Error> {
        let check = |&goal| self.checked_end(goal, "maze.goal-outside", "maze.goal-on-wall");
        Goals::new(goals.iter().map(check).collect::<Result<Vec<_>, _>>()?, visit)
    }

    fn checked_end(
        &self,
        (x, y): (usize, usize),
        outside: &'static str,
        on_wall: &'static str,
    ) -> Result<CellId, Error> {
        let size = self.size();
        if self.cost((x, y)).is_some() {
            return Ok(self.grid.id((x, y)));
        }
        let is_outside = x >= size.width || y >= size.height;
        let code = if is_outside { ErrorCode::OutsideMap } else { ErrorCode::OnWall };
        if self.world.is_some() || self.has_tuples && self.cells.is_none() {
            let key = if is_outside { "maze.named-outside" } else { "maze.named-on-wall" };
            let cause =
                message!(key, cell = self.name_cell((x, y)), rows = size.height, columns = size.width);
            return Err(Error::new(code, cause));
        }
        let notation = self.notation();
        let key = match (notation, is_outside) {
            (Cells::ColumnRow, true) => outside,
            (Cells::ColumnRow, false) => on_wall,
            (_, true) => "maze.end-outside",
            (_, false) => "maze.end-on-wall",
        };
        let (x, y) = notation.to_pair((x, y));
        let cause = message!(key, x = x, y = y, size = size).nest("cells", notation.legend());
        Err(Error::new(code, cause))
    }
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
        let fill = |y: usize, row: &mut [u8]| {
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = cost(x, y);
                if *cell > MAX_DIGIT_COST {
                    return Err(error!(BadOption, "maze.cost", x = x, y = y));
                }
            }
            Ok(())
        };
        Map::of(Grid::build(size, fill)?).query(start, goal)
    }

    /// Another query on the same map.
    ///
    /// # Errors
    /// If an end is outside the map or on a wall.
    pub fn between(&self, start: (usize, usize), goal: (usize, usize)) -> Result<Self, Error> {
        self.map.query(start, goal)
    }

    /// Allows diagonals by this rule.
    pub fn diagonals(self, rule: Diagonals) -> Self {
        Self { map: self.map.diagonals(rule), ..self }
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map's width and height in cells.
    pub fn size(&self) -> Size {
        self.map.size()
    }

    /// The start.
    pub fn start(&self) -> (usize, usize) {
        self.map.grid.locate(self.start)
    }

    /// The goal, or the first of several in reading order.
    pub fn goal(&self) -> (usize, usize) {
        self.map.grid.locate(self.goals.first())
    }

    /// Every goal, in reading order.
    pub fn goals(&self) -> Vec<(usize, usize)> {
        self.goals.cells().iter().map(|&goal| self.map.grid.locate(goal)).collect()
    }

    /// What its goals ask for. One alone is the nearest.
    pub fn visits(&self) -> Visit {
        self.goals.visit()
    }

    /// The start, then the cell that each move leads to.
    ///
    /// # Errors
    /// `illegal-move`, naming the first move that cannot be played.
    pub fn path(&self, moves: &[Move]) -> Result<Vec<(usize, usize)>, Error> {
        let mut cell = self.start;
        let mut path = vec![self.start()];
        for (&next, number) in moves.iter().zip(1..) {
            cell = self.try_move(cell, next, number)?;
            path.push(self.map.grid.locate(cell));
        }
        Ok(path)
    }

    /// Where a move leads. `number` is its place among the moves, from 1.
    pub(super) fn try_move(&self, cell: CellId, next: Move, number: usize) -> Result<CellId, Error> {
        let grid = &self.map.grid;
        grid.step(cell, next, self.map.rule).ok_or_else(|| {
            error!(
                IllegalMove,
                "maze.blocked",
                number = number,
                text = next,
                cell = self.map.name_cell(grid.locate(cell))
            )
        })
    }

    /// Each legal move from a cell, with where it leads.
    pub(crate) fn exits(&self, cell: CellId) -> impl Iterator<Item = (Move, CellId)> {
        Move::ALL.iter().filter_map(move |&next| Some((next, self.map.grid.step(cell, next, self.map.rule)?)))
    }

    /// One row in our own text, with `S` and `G`.
    pub fn write_row(&self, y: usize) -> String {
        self.map.write_row(y, |x| match self.map.grid.id((x, y)) {
            cell if cell == self.start => Some('S'),
            cell => self.goals.index_of(cell).map(|_| 'G'),
        })
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.size().height).try_for_each(|y| writeln!(formatter, "{}", self.write_row(y)))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} maze from {:?} to", self.size(), self.start())?;
        self.goals().iter().try_for_each(|goal| write!(formatter, " {goal:?}"))?;
        write!(formatter, ", diagonals {}", self.map.rule)
    }
}

#[derive(Serialize, Deserialize)]
struct PlainPuzzle {
    map: Map,
    start: (usize, usize),
    goal: (usize, usize),
    #[serde(default)]
    other_goals: Vec<(usize, usize)>,
    #[serde(default)]
    visit: Visit,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_goal_wall: bool,
}

impl From<Puzzle> for PlainPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            start: puzzle.start(),
            goal: puzzle.goal(),
            other_goals: puzzle.goals().split_off(1),
            visit: puzzle.visits(),
            is_goal_wall: puzzle.map.cost(puzzle.goal()).is_none(),
            map: puzzle.map,
        }
    }
}

impl TryFrom<PlainPuzzle> for Puzzle {
    type Error = Error;

    fn try_from(plain: PlainPuzzle) -> Result<Self, Error> {
        if plain.is_goal_wall {
            return plain.map.query_towards(plain.start, plain.goal);
        }
        plain.map.query_goals(plain.start, &[vec![plain.goal], plain.other_goals].concat(), plain.visit)
    }
}
