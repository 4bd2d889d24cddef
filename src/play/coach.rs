//! A way to the goal in stages that a person can follow, each with its aim and its reason.

use super::game::Game;
use super::rules::{Puzzle, Stage};
use crate::base::error::error;
use crate::base::message::{Language, message};
use crate::search::{JobError, Meter, Progress, Task, Verdict};
use crate::solver::Solver;

/// The last stage has at least this many moves. Earlier ones are longer, so that a long solution has few.
const MIN_STAGE_MOVES: usize = 6;

/// Where to cut a solution, as the number of moves before each cut. `is_landmark` tells the moves worth ending on.
/// The cuts are counted from the goal, so they stay where they are while the solution is played.
fn cuts(length: usize, is_landmark: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut cuts = vec![length];
    let mut last = length;
    for played in (1..length).rev() {
        let least = MIN_STAGE_MOVES + (length - last) / 4;
        if last - played >= if is_landmark(played - 1) { least } else { 2 * least } {
            cuts.push(played);
            last = played;
        }
    }
    cuts.reverse();
    cuts
}

impl<P: Puzzle> Game<P> {
    /// The first `max_stages` of the coach's way from here. There is none at the goal, or where that cannot be reached.
    ///
    /// # Errors
    /// `unsupported` for a family that has no coach, or the limit that was reached.
    pub fn stages(
        &self,
        max_stages: usize,
        solver: &Solver,
        language: Language,
    ) -> Result<Vec<Stage<P>>, JobError> {
        let puzzle = self.puzzle();
        if !P::IS_COACHED {
            return Err(error!(Unsupported, "coach.none").into());
        }
        let meter = Meter::start(&solver.settings.limits);
        let mut stages: Vec<Stage<P>> = Vec::new();
        while stages.len() < max_stages && puzzle.unsolvable_reason().is_none() {
            let state = stages.last().map_or(&self.state, |last| &last.end);
            if puzzle.is_goal(state) {
                break;
            }
            meter.poll(Progress::open_ended(Task::Positions, stages.len() as u64))?;
            match puzzle.stage_by_hand(state, &meter.remaining()) {
                Some(stage) => stages.push(stage?),
                None => return self.milestones(solver, language),
            }
        }
        Ok(stages)
    }

    /// A shortest solution, cut where a piece that the goal is about has moved.
    fn milestones(&self, solver: &Solver, language: Language) -> Result<Vec<Stage<P>>, JobError> {
        let puzzle = self.puzzle();
        let moves = match self.continuation(solver)?.verdict {
            Verdict::Solved(solution) => solution.moves,
            Verdict::Unsolvable => return Ok(Vec::new()),
            Verdict::Stopped(limit, _) => return Err(limit.into()),
        };
        let mut state = self.state.clone();
        let mut first = 0;
        let stage = |end: usize| {
            let own = &moves[std::mem::replace(&mut first, end)..end];
            for played in own {
                puzzle.play(&mut state, played);
            }
            let hero =
                |played| puzzle.name_of_moved(played, language).filter(|_| puzzle.moves_goal_piece(played));
            let heroes = Vec::from_iter(own.iter().map(hero));
            let left = moves.len() - end;
            let reason = match heroes.last() {
                Some(Some(name)) if left == 0 => message!("coach.last-stretch", name = name),
                Some(Some(name)) => message!("coach.make-room", name = name, count = left),
                _ => message!("coach.regroup", count = left),
            };
            Stage {
                aim: message!(if left == 0 { "coach.finish" } else { "coach.milestone" }),
                reasons: vec![reason],
                moves: own.to_vec(),
                end: state.clone(),
                targets: Vec::new(),
                finished: Vec::new(),
            }
        };
        let is_landmark = |index: usize| puzzle.moves_goal_piece(&moves[index]);
        Ok(cuts(moves.len(), is_landmark).into_iter().map(stage).collect())
    }
}
