//! Seeded boards. What is drawn depends on the seed and on exact distances alone, never on which shortest
//! path a solver found, so no table or release changes it.

use std::collections::HashSet;

use super::anytime::is_always_proved;
use super::board::{Board, Tiles};
use super::tuned;
use super::{Metric, MultiPuzzle, Puzzle, multi};
use crate::base::error::error;
use crate::base::geometry::{Direction, Size};
use crate::base::random::Random;
use crate::search::JobError;
use crate::search::{Limit, Limits, Meter, Progress, Task, Verdict};
use crate::solver::{DistanceRange, Settings, Solver};

/// Boards this small are enumerated, so that a draw from those at one distance is uniform.
const MAX_LISTED_CELLS: usize = 9;
/// Walks to try before giving up on a distance.
const MAX_ATTEMPTS: usize = 200_000;
/// Fewer, since a distance in pushes takes longer to measure.
const MAX_PUSHING_ATTEMPTS: usize = 10_000;

// These four are part of what each seed gives, so they cannot change.
/// A longer walk would mostly double back, and waste the solve that measures it.
const MAX_WALK_LENGTH: usize = 12;
const FAILURES_PER_DETOUR: usize = 4;
/// A walk that is stuck goes back a few moves, and farther the longer it stays stuck.
const SHORT_RETREAT: usize = 4;
const FAILURES_PER_LONGER_RETREAT: usize = 64;

/// Draws boards that can reach a goal. A seed gives the same boards on every platform and in every release.
///
/// ```
/// use huarong::tiles::{Generator, Goal};
/// use huarong::{Size, Solver};
///
/// let goal = Goal::Ordered.board(Size::new(3, 3))?;
/// let mut generator = Generator::new(goal.clone(), 7);
/// assert!(generator.shuffled().reaches(&goal));
/// let hardest = generator.at_distance(31, &Solver::new())?;
/// assert!(["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"].contains(&hardest.to_string().as_str()));
/// # Ok::<(), huarong::JobError>(())
/// ```
pub struct Generator {
    goal: Board,
    random: Random,
    /// For a small board, every position at each distance that has been asked for.
    layers: Vec<Vec<Board>>,
    /// The same, by the number of pushes.
    multi_layers: Vec<Vec<Board>>,
}

/// Adds to the boards at each distance, as far as `distance` or the farthest.
fn list_layers(
    layers: &mut Vec<Vec<Board>>,
    distance: usize,
    neighbours: fn(&Board) -> Vec<Board>,
    meter: &Meter,
) -> Result<(), Limit> {
    while layers.len() <= distance {
        meter.poll(Progress::counting(Task::Positions, layers.len() as u64, distance as u64))?;
        let mut seen: HashSet<Board> = layers.iter().rev().take(2).flatten().cloned().collect();
        let reached = layers[layers.len() - 1].iter().flat_map(neighbours);
        let layer: Vec<Board> = reached.filter(|next| seen.insert(next.clone())).collect();
        if layer.is_empty() {
            break;
        }
        layers.push(layer);
    }
    Ok(())
}

fn after_moves(board: &Board) -> Vec<Board> {
    board.successors(Direction::ALL).map(|(_, next)| next).collect()
}

fn after_pushes(board: &Board) -> Vec<Board> {
    multi::pushes(board, Direction::ALL).map(|(_, next)| next).collect()
}

fn too_far(distance: usize, size: Size, max: usize) -> JobError {
    error!(BadOption, "tiles.too-far", distance = distance, size = size, most = max).into()
}

fn not_found(distance: usize, size: Size) -> JobError {
    error!(Unsupported, "tiles.distance-not-found", distance = distance, size = size).into()
}

/// The most moves that a board needs when the blank's home is a corner, where that has been computed.
fn diameter(size: Size) -> Option<usize> {
    match (size.width.min(size.height), size.width.max(size.height)) {
        (2, 5) => Some(55),
        (2, 6) | (4, 4) => Some(80),
        (3, 4) => Some(53),
        (3, 5) => Some(84),
        _ => None,
    }
}

impl Generator {
    /// A generator of boards for `goal`.
    pub fn new(goal: Board, seed: u64) -> Self {
        let layers = vec![vec![goal.clone()]];
        Self { multi_layers: layers.clone(), layers, goal, random: Random::new(seed) }
    }

    /// A puzzle that is [`at_distance`](Self::at_distance), or [`shuffled`](Self::shuffled) if no distance is given.
    ///
    /// # Errors
    /// As for `at_distance`.
    pub fn puzzle(&mut self, distance: Option<usize>, solver: &Solver) -> Result<Puzzle, JobError> {
        let start = match distance {
            Some(distance) => self.at_distance(distance, solver)?,
            None => self.shuffled(),
        };
        Ok(Puzzle::new(start, self.goal.clone())?)
    }

    /// The same, where a move pushes any number of tiles in one line.
    ///
    /// # Errors
    /// As for [`at_multi_distance`](Self::at_multi_distance).
    pub fn multi_puzzle(
        &mut self,
        distance: Option<usize>,
        solver: &Solver,
    ) -> Result<MultiPuzzle, JobError> {
        let start = match distance {
            Some(distance) => self.at_multi_distance(distance, solver)?,
            None => self.shuffled(),
        };
        Ok(MultiPuzzle::new(Puzzle::new(start, self.goal.clone())?))
    }

    /// A uniformly random solvable board other than the goal.
    pub fn shuffled(&mut self) -> Board {
        loop {
            let mut tiles = Tiles::from_slice(self.goal.tiles());
            self.random.shuffle(&mut tiles);
            let board = Board::trusted(self.goal.size(), tiles);
            if board != self.goal && board.reaches(&self.goal) {
                return board;
            }
        }
    }

    /// Refuses a distance that no board is known to have. It draws nothing, so it changes no later board.
    ///
    /// # Errors
    /// `bad-option`, or the limit that was reached while a small board's positions were listed.
    pub fn check_distance(
        &mut self,
        distance: usize,
        metric: Metric,
        solver: &Solver,
    ) -> Result<(), JobError> {
        let size = self.goal.size();
        let max = if size.cells() <= MAX_LISTED_CELLS {
            let (layers, neighbours): (_, fn(&Board) -> Vec<Board>) = match metric {
                Metric::Single => (&mut self.layers, after_moves),
                Metric::Multi => (&mut self.multi_layers, after_pushes),
            };
            list_layers(layers, distance, neighbours, &Meter::start(&solver.settings.limits))?;
            Some(layers.len() - 1)
        } else {
            let corners = [0, size.width - 1, size.cells() - size.width, size.cells() - 1];
            let to_corner = corners.map(|corner| size.distance(corner, self.goal.blank())).into_iter().min();
            diameter(size).zip(to_corner).map(|(max, to_corner)| max + to_corner)
        };
        max.filter(|&max| distance > max).map_or(Ok(()), |max| Err(too_far(distance, size, max)))
    }

    /// A board that is proved to be exactly `distance` moves from the goal, within the solver's limits.
    ///
    /// # Errors
    /// `bad-option` if no board is that far, `unsupported` if none was found, or the limit that was reached.
    pub fn at_distance(&mut self, distance: usize, solver: &Solver) -> Result<Board, JobError> {
        let size = self.goal.size();
        let meter = Meter::start(&solver.settings.limits);
        self.check_distance(distance, Metric::Single, solver)?;
        if size.cells() <= MAX_LISTED_CELLS {
            return Ok(self.random.pick(&self.layers[distance]).clone());
        }
        let found = if is_always_proved(size) {
            self.by_hill_climbing(distance, solver, &meter)?
        } else {
            self.by_manhattan_walk(distance, &meter)?
        };
        found.ok_or_else(|| not_found(distance, size))
    }

    /// As [`at_distance`](Self::at_distance), counting the pushes of a [`MultiPuzzle`].
    ///
    /// # Errors
    /// `bad-option` if no board is that far, `unsupported` if none was found, or the limit that was reached.
    pub fn at_multi_distance(&mut self, distance: usize, solver: &Solver) -> Result<Board, JobError> {
        let size = self.goal.size();
        let meter = Meter::start(&solver.settings.limits);
        self.check_distance(distance, Metric::Multi, solver)?;
        if size.cells() <= MAX_LISTED_CELLS {
            return Ok(self.random.pick(&self.multi_layers[distance]).clone());
        }
        let mut board = self.goal.clone();
        let mut reached = 0;
        for _ in 0..MAX_PUSHING_ATTEMPTS {
            if reached == distance {
                return Ok(board);
            }
            meter.poll(Progress::counting(Task::Positions, reached as u64, distance as u64))?;
            let mut next = board.clone();
            for _ in 0..=self.random.below(MAX_WALK_LENGTH) {
                next = self.random.pick(&after_pushes(&next)).clone();
            }
            let exact =
                Settings::new(meter.remaining().max_depth(distance as u32), solver.settings.cache.clone());
            let puzzle = MultiPuzzle::new(Puzzle::new(next.clone(), self.goal.clone())?);
            match multi::prove(&puzzle, &exact)?.verdict {
                Verdict::Solved(solution) if solution.moves.len() >= reached => {
                    board = next;
                    reached = solution.moves.len();
                }
                Verdict::Stopped(limit, _) if limit != Limit::Depth => return Err(limit.into()),
                _ => {}
            }
        }
        Err(not_found(distance, size))
    }

    /// How many boards there are to draw from, at this distance or at any, where they can be counted in moments.
    pub fn population(&mut self, distance: Option<usize>) -> Option<usize> {
        const FARTHEST_COUNTED: usize = 10;
        let cells = self.goal.size().cells();
        let Some(distance) = distance else {
            return (cells <= MAX_LISTED_CELLS).then(|| (3..=cells).product::<usize>() - 1);
        };
        if cells > MAX_LISTED_CELLS && (distance > FARTHEST_COUNTED || !is_always_proved(self.goal.size())) {
            return None;
        }
        list_layers(&mut self.layers, distance, after_moves, &Meter::start(&Limits::new())).ok()?;
        self.layers.get(distance).map(Vec::len)
    }

    /// As [`population`](Self::population), for boards that are drawn at the distances of a range. Those are not all
    /// as likely as each other, so they are counted only if the range is one distance.
    pub fn population_within(&mut self, distances: Option<&DistanceRange>) -> Option<usize> {
        match distances {
            Some(distances) => self.population(Some(distances.only()?)),
            None => self.population(None),
        }
    }

    /// Takes random walks, keeping each that ends no nearer the goal and not beyond `distance`.
    fn by_hill_climbing(
        &mut self,
        distance: usize,
        solver: &Solver,
        meter: &Meter,
    ) -> Result<Option<Board>, JobError> {
        let mut board = self.goal.clone();
        let mut reached = 0;
        let mut failures = 0;
        for _ in 0..MAX_ATTEMPTS {
            if reached == distance {
                return Ok(Some(board));
            }
            meter.poll(Progress::counting(Task::Positions, reached as u64, distance as u64))?;
            // Walks get longer after failures, to escape a local maximum where every move leads nearer the goal.
            let detours = self.random.below(1 + failures / FAILURES_PER_DETOUR).min(MAX_WALK_LENGTH);
            let length = (distance - reached).min(MAX_WALK_LENGTH) + 2 * detours;
            let mut next = board.clone();
            let mut back = None;
            for _ in 0..length {
                let directions: Vec<_> = next
                    .successors(Direction::ALL)
                    .filter(|(direction, _)| Some(*direction) != back)
                    .collect();
                let (direction, after) = self.random.pick(&directions).clone();
                next = after;
                back = Some(direction.opposite());
            }
            let exact =
                Settings::new(meter.remaining().max_depth(distance as u32), solver.settings.cache.clone());
            match tuned::solve(&Puzzle::new(next.clone(), self.goal.clone())?, &exact).verdict {
                Verdict::Solved(solution) if solution.moves.len() >= reached => {
                    failures = if solution.moves.len() > reached { 0 } else { failures + 1 };
                    board = next;
                    reached = solution.moves.len();
                }
                Verdict::Stopped(limit, _) if limit != Limit::Depth => return Err(limit.into()),
                _ => failures += 1,
            }
        }
        Ok(None)
    }

    /// Walks so that every move takes a tile farther from home. The Manhattan distance then equals the length
    /// of the walk, which proves it shortest on a board of any size.
    fn by_manhattan_walk(&mut self, distance: usize, meter: &Meter) -> Result<Option<Board>, Limit> {
        let size = self.goal.size();
        let homes = self.goal.cells();
        let mut board = self.goal.clone();
        let mut walk = Vec::new();
        let mut longest = 0;
        let mut failures = 0;
        for _ in 0..MAX_ATTEMPTS {
            meter.poll(Progress::counting(Task::Positions, longest as u64, distance as u64))?;
            while walk.len() < distance {
                let leaves_home = |&(_, cell): &(Direction, usize)| {
                    let home = usize::from(homes[usize::from(board.tiles()[cell])]);
                    size.distance(board.blank(), home) > size.distance(cell, home)
                };
                let directions: Vec<_> = size.neighbours(board.blank()).filter(leaves_home).collect();
                if directions.is_empty() {
                    break;
                }
                walk.push(self.random.pick(&directions).0);
                board.slide(walk[walk.len() - 1]);
            }
            if walk.len() == distance {
                return Ok(Some(board));
            }
            failures = if walk.len() > longest { 0 } else { failures + 1 };
            longest = longest.max(walk.len());
            let retreat = 1 + self.random.below(SHORT_RETREAT + failures / FAILURES_PER_LONGER_RETREAT);
            let kept = walk.len().saturating_sub(retreat);
            for direction in walk.drain(kept..).rev() {
                board.slide(direction.opposite());
            }
        }
        Ok(None)
    }
}
