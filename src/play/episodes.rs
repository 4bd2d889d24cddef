//! Many games side by side, as an agent in reinforcement learning sees them: numbered actions, and a number for each cell.

use super::game::Game;
use super::rules::Puzzle;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::search::JobError;
use crate::solver::Solver;

/// A family that an agent can play. Each action is one move, and costs 1.
#[doc(hidden)]
pub trait Environment: Puzzle {
    fn board_size(&self) -> Size;

    fn action_count(&self) -> usize;

    /// The move that an action stands for, if it is legal.
    fn action(&self, state: &Self::State, action: usize) -> Option<Self::Move>;

    /// Writes a number for each cell, in reading order.
    fn observe(&self, state: &Self::State, cells: &mut [i16]);
}

/// What one action did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// −1 for every action, legal or not, so that the best return is minus the distance. It is 0 at a restart.
    pub reward: f64,
    /// Whether the goal is reached.
    pub is_terminated: bool,
    /// Whether the episode has run out of steps.
    pub is_truncated: bool,
}

struct Episode<P: Environment> {
    puzzle: P,
    state: P::State,
    steps: usize,
    is_over: bool,
}

type Source<P> = Box<dyn FnMut(&Solver) -> Result<P, JobError> + Send>;

/// Episodes of one family on boards of one size. `tiles::Puzzle::episodes`, `blocks::Puzzle::episodes` and
/// `maze::Puzzle::episodes` make them, and say what the actions and the cells' numbers mean.
pub struct Episodes<P: Environment> {
    source: Source<P>,
    episodes: Vec<Episode<P>>,
    max_steps: Option<usize>,
}

impl<P: Environment> Episodes<P> {
    /// No episodes yet. Each puzzle will come from `source`.
    pub(crate) fn new(source: impl FnMut(&Solver) -> Result<P, JobError> + Send + 'static) -> Self {
        Self { source: Box::new(source), episodes: Vec::new(), max_steps: None }
    }

    fn begin(&mut self, solver: &Solver) -> Result<Episode<P>, JobError> {
        let puzzle = (self.source)(solver)?;
        Ok(Episode { state: puzzle.initial(), puzzle, steps: 0, is_over: false })
    }

    /// Begins `count` new episodes in place of any others. Each is cut off after `max_steps`, if that is given.
    ///
    /// # Errors
    /// If no puzzle is as far from the goal as was asked, or a limit is reached.
    pub fn reset(&mut self, count: usize, max_steps: Option<usize>, solver: &Solver) -> Result<(), JobError> {
        self.max_steps = max_steps;
        self.episodes = (0..count).map(|_| self.begin(solver)).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Plays an action in each episode. An illegal one leaves the board as it is. With `restarts`, an episode that
    /// ended at the step before begins anew, and ignores its action.
    ///
    /// # Errors
    /// `bad-option` unless there is an action for each episode, each one of those there are; and as for `reset`.
    pub fn step(
        &mut self,
        actions: &[i64],
        restarts: bool,
        solver: &Solver,
    ) -> Result<Vec<Transition>, JobError> {
        self.check_actions(actions)?;
        let mut transitions = Vec::with_capacity(actions.len());
        for (index, &action) in actions.iter().enumerate() {
            if restarts && self.episodes[index].is_over {
                self.episodes[index] = self.begin(solver)?;
                transitions.push(Transition::default());
                continue;
            }
            let Episode { puzzle, state, steps, is_over } = &mut self.episodes[index];
            if let Some(next) = puzzle.action(state, action as usize) {
                puzzle.play(state, &next);
            }
            *steps += 1;
            let is_terminated = puzzle.is_goal(state);
            let is_truncated = !is_terminated && self.max_steps.is_some_and(|max| *steps >= max);
            *is_over = is_terminated || is_truncated;
            transitions.push(Transition { reward: -1.0, is_terminated, is_truncated });
        }
        Ok(transitions)
    }

    fn check_actions(&self, actions: &[i64]) -> Result<(), Error> {
        if actions.len() != self.episodes.len() {
            return Err(error!(
                BadOption,
                "episodes.action-count",
                count = actions.len(),
                wanted = self.episodes.len()
            ));
        }
        let count = self.episodes.first().map_or(0, |episode| episode.puzzle.action_count()) as i64;
        match actions.iter().find(|action| !(0..count).contains(action)) {
            Some(action) => Err(error!(BadOption, "episodes.no-action", action = action, most = count - 1)),
            None => Ok(()),
        }
    }

    /// A number for each cell, one episode after another.
    pub fn observations(&self) -> Vec<i16> {
        let mut cells = Vec::new();
        for Episode { puzzle, state, .. } in &self.episodes {
            let first = cells.len();
            cells.resize(first + puzzle.board_size().cells(), 0);
            puzzle.observe(state, &mut cells[first..]);
        }
        cells
    }

    /// Whether each action is legal, one episode after another.
    pub fn masks(&self) -> Vec<bool> {
        let mut masks = Vec::new();
        for Episode { puzzle, state, .. } in &self.episodes {
            masks.extend((0..puzzle.action_count()).map(|action| puzzle.action(state, action).is_some()));
        }
        masks
    }

    /// The puzzle that is left in each episode.
    pub fn remainders(&self) -> impl Iterator<Item = P> {
        self.episodes.iter().map(|episode| episode.puzzle.starting_at(episode.state.clone()))
    }

    /// Each episode's [`cost_left`](Game::cost_left): the exact number of actions to the goal, where that is proved.
    ///
    /// # Errors
    /// A cancellation.
    pub fn distances(&self, solver: &Solver) -> Result<Vec<Option<f64>>, JobError> {
        self.remainders().map(|puzzle| Ok(Game::new(puzzle).cost_left(solver)?)).collect()
    }
}
