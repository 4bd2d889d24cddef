//! Many puzzles at once.

use std::borrow::Borrow;
use std::ops::ControlFlow;

use super::{Solvable, Solver};
use crate::base::error::Error;
use crate::search::{JobError, Limit, Limits, Meter, Outcome, Progress, Task, in_order};

type Answer<M> = Result<Outcome<M>, Error>;

impl Solver {
    /// Solves every puzzle, on all the solver's threads, and gives one answer for each, in order.
    ///
    /// The limits of depth, nodes and time hold for each puzzle, and memory and threads are shared. After a
    /// cancellation the finished answers are kept, and the rest say [`Limit::Cancelled`].
    ///
    /// ```
    /// use huarong::{Solver, tiles};
    ///
    /// let puzzles: Vec<tiles::Puzzle> = vec!["123456708".parse()?, "867254301".parse()?];
    /// let answers = Solver::new().solve_all(&puzzles);
    /// assert_eq!(answers[1].as_ref().unwrap().solution().unwrap().moves.len(), 31);
    /// # Ok::<(), huarong::Error>(())
    /// ```
    pub fn solve_all<P>(&self, puzzles: &[P]) -> Vec<Answer<P::SolutionMove>>
    where
        P: Solvable<SolutionMove: Send> + Sync,
    {
        let mut answers = Vec::with_capacity(puzzles.len());
        self.solve_in_order::<P, _>(puzzles.iter(), |_, answer| {
            answers.push(answer);
            ControlFlow::Continue(())
        });
        let algorithm = self.settings.strategy.algorithm.name();
        answers.resize(puzzles.len(), Ok(Outcome::unstarted(Limit::Cancelled, algorithm)));
        answers
    }

    /// As [`solve_all`](Self::solve_all), for a stream of any length in constant memory. `deliver` is called
    /// with each puzzle and its answer, in order, as soon as it and all before it are done.
    ///
    /// A break cancels the searches in hand and ends the batch. After a cancellation the puzzles in hand are
    /// still delivered, and no more are begun.
    pub fn solve_each<P>(
        &self,
        puzzles: impl IntoIterator<Item = P, IntoIter: Send>,
        deliver: impl FnMut(P, Answer<P::SolutionMove>) -> ControlFlow<()> + Send,
    ) where
        P: Solvable<SolutionMove: Send> + Send,
    {
        self.solve_in_order::<P, P>(puzzles.into_iter(), deliver);
    }

    /// The [`best_moves`](Self::best_moves) of every puzzle, found on all the solver's threads, in order.
    ///
    /// # Errors
    /// The first refusal or limit that any of them meets.
    pub fn best_moves_of_all<P>(
        &self,
        puzzles: impl IntoIterator<Item = P, IntoIter: Send>,
    ) -> Result<Vec<Vec<P::SolutionMove>>, JobError>
    where
        P: Solvable<SolutionMove: Send> + Send,
    {
        let mut all = Ok(Vec::new());
        let work = |solver: &Self, puzzle: &P| (solver.best_moves(puzzle), 0);
        self.work_in_order(puzzles.into_iter(), work, |_, best| {
            match (&mut all, best) {
                (Ok(earlier), Ok(best)) => earlier.push(best),
                (Ok(_), Err(error)) => all = Err(error),
                (Err(_), _) => {}
            }
            if all.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if self.settings.limits.cancel.is_cancelled() { Err(Limit::Cancelled.into()) } else { all }
    }

    fn solve_in_order<P: Solvable<SolutionMove: Send>, T: Borrow<P> + Send>(
        &self,
        puzzles: impl Iterator<Item = T> + Send,
        deliver: impl FnMut(T, Answer<P::SolutionMove>) -> ControlFlow<()> + Send,
    ) {
        let work = |solver: &Self, puzzle: &T| {
            let answer = solver.solve(puzzle.borrow());
            let solution = answer.as_ref().ok().and_then(Outcome::solution);
            let bytes = solution.map_or(0, |solution| size_of_val(&solution.moves[..]));
            (answer, bytes)
        };
        self.work_in_order(puzzles, work, deliver);
    }

    /// `work` gives a puzzle's answer, and the bytes that it holds while it waits for its turn.
    fn work_in_order<T: Send, A: Send>(
        &self,
        puzzles: impl Iterator<Item = T> + Send,
        work: impl Fn(&Self, &T) -> (A, usize) + Sync,
        mut deliver: impl FnMut(T, A) -> ControlFlow<()> + Send,
    ) {
        let mut solver = self.clone();
        // A break must not throw the caller's switch, which other jobs may share.
        solver.settings.limits.cancel = solver.settings.limits.cancel.child();
        let limits = &solver.settings.limits;
        let meter = Meter::start(&Limits { time: None, ..limits.clone() });
        let total = match puzzles.size_hint() {
            (least, Some(most)) if least == most => Some(most as u64),
            _ => None,
        };
        let work = |puzzle: T| {
            let (answer, bytes) = work(&solver, &puzzle);
            ((puzzle, answer), bytes)
        };
        let mut done = 0;
        in_order(limits, puzzles, work, |(puzzle, answer)| {
            done += 1;
            meter.report(Progress { total, ..Progress::open_ended(Task::Positions, done) });
            deliver(puzzle, answer)
        });
    }
}
