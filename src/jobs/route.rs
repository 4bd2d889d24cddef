//! A way across a map as a game or a robot wants it: to the closest cell, at any angle, or in metres.

use super::{Job, Solved};
use crate::maze::{Closest, Diagonals, Move, Puzzle, World};
use crate::report::{Number, Record, Status};
use crate::search::{JobError, Meter, Outcome, Verdict};
use crate::solver::{Notate, Solver};

/// What kind of way is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteOptions {
    /// If the goal cannot be reached, to go to the cell that is [closest](Solver::closest) to it.
    pub closest: bool,
    /// The shortest line [at any angle](Solver::any_angle), in place of moves from cell to cell.
    pub any_angle: bool,
    /// To list the cells of the path.
    pub path: bool,
}

/// A way across a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// The search for moves. A line at any angle has none.
    pub outcome: Option<Outcome<Move>>,
    /// The result. It is in metres if the map has a [`World`].
    pub record: Record,
}

fn centre((x, y): (usize, usize)) -> [f64; 2] {
    [x as f64 + 0.5, y as f64 + 0.5]
}

/// The centres of a path's ends, and of the cells at which it turns.
fn turning_points(cells: &[(usize, usize)], moves: &[Move]) -> Vec<[f64; 2]> {
    let is_turn = |index: usize| index == 0 || moves.get(index) != Some(&moves[index - 1]);
    (0..cells.len()).filter(|&index| is_turn(index)).map(|index| centre(cells[index])).collect()
}

/// The shortest line to any of a puzzle's goals.
fn shortest_line(puzzle: &Puzzle, solver: &Solver) -> Result<Outcome<[f64; 2]>, JobError> {
    let mut lines = Vec::new();
    for goal in puzzle.goals() {
        lines.push(solver.any_angle(&puzzle.between(puzzle.start(), goal)?)?);
    }
    // A search that was stopped comes first, since its line may be the shortest.
    let length = |line: &Outcome<_>| line.solution().map_or(-1.0, |solution| solution.cost);
    Ok(lines.into_iter().min_by(|one, other| length(one).total_cmp(&length(other))).expect("there is a goal"))
}

fn write_in_metres(puzzle: &Puzzle, world: World, record: &mut Record) {
    record.start = Some(world.write(puzzle.start()));
    record.goal = Some(Vec::from_iter(puzzle.goals().into_iter().map(|goal| world.write(goal))).join(" "));
    for cost in record.cost.iter_mut().chain(&mut record.lower_bound) {
        *cost = Number(world.metres(cost.0));
    }
    record.waypoints.iter_mut().flatten().for_each(|point| *point = world.place(*point));
    record.facts.insert("unit".into(), "m".into());
}

impl Job {
    /// Finds a way across a map. If it ends at the closest cell and not at the goal, its status is `unfinished`.
    ///
    /// # Errors
    /// What the solver refuses, or a limit that is met while the closest cell is looked for.
    pub fn route(&self, puzzle: &Puzzle, options: RouteOptions) -> Result<Route, JobError> {
        let meter = Meter::start(self.limits());
        let mut route = if options.any_angle {
            self.route_of_line(puzzle, &self.solver.any_angle(puzzle)?)
        } else {
            self.route_of_moves(puzzle, options)?
        };
        if options.closest && route.record.status == Status::Unsolvable {
            let job = Self::new(self.solver.clone().limits(meter.remaining()), self.language);
            // A line reaches the cells that straight moves do.
            let walked = if options.any_angle { &puzzle.clone().diagonals(Diagonals::Never) } else { puzzle };
            let Closest { puzzle: nearer, .. } = job.solver.closest(walked)?;
            route = if options.any_angle {
                job.route_of_line(puzzle, &shortest_line(&nearer, &job.solver)?)
            } else {
                job.route_of_moves(&nearer, options)?
            };
            let record = &mut route.record;
            record.goal = Some(puzzle.format_goal());
            // Nothing is proved about the goal, but a way that may not be the cheapest still says so.
            record.optimal = record.optimal.filter(|is_optimal| !is_optimal);
            record.lower_bound = None;
            record.facts.remove("goals");
            if record.status == Status::Solved {
                record.status = Status::Unfinished;
            }
        }
        if route.record.status != Status::Unfinished {
            route.record.reached = None;
        }
        if let Some(world) = puzzle.map().world() {
            write_in_metres(puzzle, world, &mut route.record);
        }
        Ok(route)
    }

    fn route_of_moves(&self, puzzle: &Puzzle, options: RouteOptions) -> Result<Route, JobError> {
        let Solved { outcome, mut record } = self.solve(puzzle)?;
        if let Some(solution) = outcome.solution() {
            let cells = puzzle.path(&solution.moves)?;
            record.reached = cells.last().map(|&cell| write_place(puzzle, cell));
            record.path = options.path.then(|| cells.iter().map(|&cell| write_place(puzzle, cell)).collect());
            record.waypoints = puzzle.map().world().map(|_| turning_points(&cells, &solution.moves));
        }
        Ok(Route { outcome: Some(outcome), record })
    }

    fn route_of_line(&self, puzzle: &Puzzle, line: &Outcome<[f64; 2]>) -> Route {
        let mut record = self.record(puzzle, &line.clone().map_moves(|_| Vec::new()));
        (record.moves, record.length) = (None, None);
        record.facts.retain(|key, _| !key.starts_with("diagonal"));
        if let Verdict::Solved(solution) = &line.verdict {
            record.reached =
                solution.moves.last().map(|&[x, y]| write_place(puzzle, (x as usize, y as usize)));
            record.waypoints = Some(solution.moves.clone());
        }
        Route { outcome: None, record }
    }
}

fn write_place(puzzle: &Puzzle, cell: (usize, usize)) -> String {
    let map = puzzle.map();
    map.world().map_or_else(|| map.notation().write(cell), |world| world.write(cell))
}
