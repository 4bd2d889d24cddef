//! Every path that visits no cell twice, in the order in which backtracking finds them.
//!
//! Plain backtracking can try a region that leads nowhere in exponentially many ways. As in Johnson's algorithm for
//! cycles, a cell from which no goal was found stays blocked until a cell that was in its way leaves the path. The
//! time from one path to the next is then linear in the size of the map.

use super::grid::CellId;
use super::model::move_order;
use super::{Move, Puzzle};
use crate::base::error::error;
use crate::search::{JobError, Limit, Meter, Progress, Reservation, Task};
use crate::solver::Solver;

const STEPS_PER_POLL: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    OnPath,
    Blocked,
}

/// A cell of the current path.
struct Frame {
    cell: CellId,
    /// How many of the moves from it have been tried.
    tried: usize,
    /// Whether a goal was reached from it, or might have been but for the limit on depth.
    is_fruitful: bool,
}

/// The paths of a maze that visit no cell twice, each as its moves. It ends after it has given a limit.
pub struct SimplePaths<'a> {
    puzzle: &'a Puzzle,
    order: Vec<Move>,
    marks: Vec<Mark>,
    stack: Vec<Frame>,
    freed: Vec<CellId>,
    steps: u64,
    found: u64,
    meter: Meter,
    memory: Reservation,
}

/// Listing the paths of a maze.
impl Solver {
    /// Every path from the start to a goal that visits no cell twice, with moves tried in the solver's order. A path
    /// ends at the first goal that it meets.
    ///
    /// # Errors
    /// `unsupported` for a tour, or the limit on memory.
    pub fn simple_paths<'a>(&self, puzzle: &'a Puzzle) -> Result<SimplePaths<'a>, JobError> {
        if puzzle.goals.is_tour() {
            return Err(error!(Unsupported, "maze.paths-of-tour").into());
        }
        let meter = Meter::start(&self.settings.limits);
        let mut memory = meter.reservation();
        let mut marks = memory.filled(puzzle.map.grid.costs.len(), Mark::Free)?;
        marks[puzzle.start as usize] = Mark::OnPath;
        Ok(SimplePaths {
            puzzle,
            order: move_order(&self.settings, puzzle.map.rule),
            marks,
            stack: vec![Frame { cell: puzzle.start, tried: 0, is_fruitful: false }],
            freed: Vec::new(),
            steps: 0,
            found: 0,
            meter,
            memory,
        })
    }
}

impl SimplePaths<'_> {
    /// Takes the last cell off the path.
    fn retreat(&mut self) -> Result<(), Limit> {
        let Some(Frame { cell, is_fruitful, .. }) = self.stack.pop() else { return Ok(()) };
        if !is_fruitful {
            self.marks[cell as usize] = Mark::Blocked;
            return Ok(());
        }
        if let Some(parent) = self.stack.last_mut() {
            parent.is_fruitful = true;
        }
        // Each blocked cell that leads here may now lead on to a goal.
        let map = &self.puzzle.map;
        self.marks[cell as usize] = Mark::Free;
        self.freed.push(cell);
        while let Some(freed) = self.freed.pop() {
            self.memory.make_room(&mut self.freed, self.order.len(), 0)?;
            for before in self.order.iter().filter_map(|&last| map.grid.step_back(freed, last, map.rule)) {
                if self.marks[before as usize] == Mark::Blocked {
                    self.marks[before as usize] = Mark::Free;
                    self.freed.push(before);
                }
            }
        }
        Ok(())
    }

    fn next_path(&mut self) -> Result<Option<Vec<Move>>, Limit> {
        let Puzzle { map, goals, .. } = self.puzzle;
        while let Some(depth) = self.stack.len().checked_sub(1) {
            if self.steps.is_multiple_of(STEPS_PER_POLL) {
                self.meter.poll(Progress::open_ended(Task::Positions, self.found))?;
            }
            self.steps += 1;
            let is_goal = goals.index_of(self.stack[depth].cell).is_some();
            if is_goal || self.meter.limits.depth.is_some_and(|max| depth >= max as usize) {
                let moves = || self.stack[..depth].iter().map(|frame| self.order[frame.tried - 1]).collect();
                let path = is_goal.then(moves);
                self.stack[depth].is_fruitful = true;
                self.retreat()?;
                if path.is_some() {
                    self.found += 1;
                    return Ok(path);
                }
                continue;
            }
            let frame = &mut self.stack[depth];
            let Some(&next) = self.order.get(frame.tried) else {
                self.retreat()?;
                continue;
            };
            frame.tried += 1;
            if let Some(cell) = map.grid.step(frame.cell, next, map.rule)
                && self.marks[cell as usize] == Mark::Free
            {
                self.marks[cell as usize] = Mark::OnPath;
                self.memory.make_room(&mut self.stack, 1, 0)?;
                self.stack.push(Frame { cell, tried: 0, is_fruitful: false });
            }
        }
        Ok(None)
    }
}

impl Iterator for SimplePaths<'_> {
    type Item = Result<Vec<Move>, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_path().inspect_err(|_| self.stack.clear()).transpose()
    }
}
