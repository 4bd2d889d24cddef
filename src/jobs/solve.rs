//! Solving, and what can be added to a solution: every best move, the other shortest solutions, and the coach's stages.

use std::borrow::Cow;

use super::Job;
use crate::base::error::Error;
use crate::play::game::Game;
use crate::play::{Puzzle, Stage};
use crate::report::{Record, StageRecord, Status};
use crate::search::{JobError, Meter, Outcome, Progress, Task};
use crate::solver::{Solvable, Solver};

/// A search's outcome, and its record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved<M> {
    /// How the search ended, with its moves as values.
    pub outcome: Outcome<M>,
    /// The same in written form, as `--json` prints it.
    pub record: Record,
}

/// What to add to a solution's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extras {
    /// Every move that begins a shortest solution.
    pub first_moves: bool,
    /// The number of shortest solutions.
    pub count_solutions: bool,
    /// The shortest solutions themselves, up to this many.
    pub max_solutions: Option<usize>,
    /// A way to the goal in stages that a person can follow.
    pub stages: bool,
}

/// A search's outcome, and its record with the extras that were asked for.
#[non_exhaustive]
pub struct SolvedWithExtras<P: Puzzle> {
    /// How the search ended, with its moves as values.
    pub outcome: Outcome<P::Move>,
    /// What `solve --json` prints.
    pub record: Record,
    /// The coach's stages as values.
    pub stages: Vec<Stage<P>>,
}

impl Extras {
    /// How many solutions or paths are listed unless a user asks for another number.
    pub const DEFAULT_MAX_SOLUTIONS: usize = 1000;

    fn is_about_shortest(&self) -> bool {
        self.first_moves || self.count_solutions || self.max_solutions.is_some()
    }
}

impl Job {
    /// Solves a puzzle.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn solve<P: Solvable>(&self, puzzle: &P) -> Result<Solved<P::SolutionMove>, Error> {
        let outcome = self.solver.solve(puzzle)?;
        Ok(Solved { record: self.record(puzzle, &outcome), outcome })
    }

    /// Solves a puzzle by `search`, which is usually [`Solver::solve`], and adds the extras to its record. A limit
    /// that ends the extras is in the record.
    ///
    /// # Errors
    /// What `search` gives, or `unsupported` for an extra that this puzzle cannot have.
    pub fn solve_with_extras<P: Puzzle>(
        &self,
        puzzle: &P,
        extras: &Extras,
        search: impl FnOnce(&Solver) -> Result<Outcome<P::Move>, JobError>,
    ) -> Result<SolvedWithExtras<P>, JobError> {
        let mut solver = Cow::Borrowed(&self.solver);
        // A longer solution than those that are counted would only confuse.
        if extras.is_about_shortest() && self.solver.settings.is_plain_auto() {
            solver.to_mut().settings.insist_on_proof = true;
        }
        let meter = (*extras != Extras::default()).then(|| Meter::start(self.limits()));
        let outcome = search(&solver)?;
        let mut record = self.record(puzzle, &outcome);
        let mut stages = Vec::new();
        if let Some(meter) = meter.filter(|_| record.limit.is_none()) {
            match self.add_extras(puzzle, extras, &solver, &meter, &mut record) {
                Ok(added) => stages = added,
                Err(JobError::Stopped(limit)) => {
                    record.status = Status::Limit;
                    record.limit = Some(limit);
                }
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(SolvedWithExtras { outcome, record, stages })
    }

    fn add_extras<P: Puzzle>(
        &self,
        puzzle: &P,
        extras: &Extras,
        solver: &Solver,
        meter: &Meter,
        record: &mut Record,
    ) -> Result<Vec<Stage<P>>, JobError> {
        let in_time_left = || solver.clone().limits(meter.remaining());
        if extras.is_about_shortest() {
            add_shortest(puzzle, extras, &in_time_left(), record)?;
        }
        if !extras.stages || record.status != Status::Solved {
            return Ok(Vec::new());
        }
        let stages = Game::new(puzzle.clone()).stages(usize::MAX, &in_time_left(), self.language)?;
        let mut from = puzzle.clone();
        let written = record.stages.insert(Vec::new());
        for stage in &stages {
            let rest = stage.remainder(puzzle);
            written.push(StageRecord {
                aim: stage.aim.text(self.language),
                reasons: stage.reasons.iter().map(|reason| reason.text(self.language)).collect(),
                moves: from.format_solution(&stage.moves),
                state: rest.format_start(),
            });
            from = rest;
        }
        Ok(stages)
    }
}

fn add_shortest<P: Puzzle>(
    puzzle: &P,
    extras: &Extras,
    solver: &Solver,
    record: &mut Record,
) -> Result<(), JobError> {
    let format_each = |moves: Vec<P::Move>| -> Vec<Cow<'static, str>> {
        moves.into_iter().flat_map(|first| puzzle.format_solution(&[first])).collect()
    };
    if !extras.count_solutions && extras.max_solutions.is_none() {
        record.first_moves = Some(format_each(solver.best_moves(puzzle)?));
        return Ok(());
    }
    let meter = Meter::start(&solver.settings.limits);
    let shortest = solver.shortest(puzzle)?;
    record.first_moves = extras.first_moves.then(|| format_each(shortest.first_moves()));
    // With a list that may be cut short, the count tells how much is missing.
    let count = record.solution_count.insert(shortest.count().clone()).to_u64();
    let Some(max_solutions) = extras.max_solutions else { return Ok(()) };
    let mut memory = meter.reservation();
    let mut solutions = Vec::new();
    for moves in shortest.into_iter().take(max_solutions) {
        meter.poll(Progress::open_ended(Task::Positions, solutions.len() as u64))?;
        memory.grow((moves.len() + 1) * size_of::<Cow<str>>())?;
        solutions.push(puzzle.format_solution(&moves));
    }
    record.solutions_complete = Some(count == Some(solutions.len() as u64));
    record.solutions = Some(solutions);
    Ok(())
}
