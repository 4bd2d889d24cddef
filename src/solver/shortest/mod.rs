//! Every shortest solution: their first moves, their number, and each in turn.

mod count;
mod routes;
mod survey;
mod walk;

use std::collections::VecDeque;

pub use self::count::Count;
use self::routes::Routes;
use self::survey::Reach;
use self::walk::Walk;
use super::{Model, Settings, Solvable, Solver, textbook};
use crate::search::{JobError, Meter};

/// A puzzle's model may be costly to make, so one serves this many solutions.
const SOLUTIONS_PER_MODEL: usize = 64;

/// All the shortest solutions of a puzzle, held as the positions that lie on any of them. Where moves have costs,
/// they are the cheapest ones.
///
/// ```
/// use huarong::{Solver, tiles};
///
/// let hardest: tiles::Puzzle = "8 6 7/2 5 4/3 0 1".parse()?;
/// let shortest = Solver::new().shortest(&hardest)?;
/// assert_eq!(shortest.count().to_u64(), Some(40));
/// assert_eq!(hardest.write_moves(&shortest.first_moves()[..1]), ["L"]);
/// assert!(shortest.into_iter().all(|moves| moves.len() == 31));
/// # Ok::<(), huarong::JobError>(())
/// ```
pub struct Shortest<P> {
    puzzle: P,
    settings: Settings,
    routes: Routes,
    count: Count,
}

/// The moves that follow some choices, each an index among a state's successors.
fn moves_of<M: Model>(model: &M, choices: &[u32]) -> Vec<M::SolutionMove> {
    let mut state = model.start();
    let mut actions = Vec::with_capacity(choices.len());
    for &choice in choices {
        let mut index = 0;
        model.successors(&state.clone(), |action, next, _| {
            if index == choice {
                actions.push(action);
                state = next;
            }
            index += 1;
        });
    }
    model.solution(actions)
}

fn first_moves<M: Model>(model: &M, routes: &Routes) -> Vec<M::SolutionMove> {
    routes.steps_from(routes::START).iter().flat_map(|step| moves_of(model, &[step.choice])).collect()
}

impl<P: Solvable> Shortest<P> {
    fn model(&self) -> P::Model<'_> {
        textbook::model(&self.puzzle, &self.settings, None).expect("it was made once, with the same settings")
    }

    /// Every move that begins one. There is none at the goal, or where it cannot be reached.
    pub fn first_moves(&self) -> Vec<P::SolutionMove> {
        first_moves(&self.model(), &self.routes)
    }

    /// How many there are: 1 at the goal, and 0 where it cannot be reached.
    pub fn count(&self) -> &Count {
        &self.count
    }
}

/// Shortest solutions, made as they are asked for. If they are endless, those of fewer moves come first.
pub struct Solutions<P: Solvable> {
    shortest: Shortest<P>,
    walk: Walk,
    ready: VecDeque<Vec<P::SolutionMove>>,
}

impl<P: Solvable> IntoIterator for Shortest<P> {
    type Item = Vec<P::SolutionMove>;
    type IntoIter = Solutions<P>;

    fn into_iter(self) -> Solutions<P> {
        Solutions { walk: Walk::new(self.count.is_infinite()), shortest: self, ready: VecDeque::new() }
    }
}

impl<P: Solvable> Iterator for Solutions<P> {
    type Item = Vec<P::SolutionMove>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            let model = self.shortest.model();
            let paths = std::iter::from_fn(|| self.walk.next(&self.shortest.routes));
            self.ready.extend(paths.take(SOLUTIONS_PER_MODEL).map(|choices| moves_of(&model, &choices)));
        }
        self.ready.pop_front()
    }
}

impl Solver {
    /// The solver's limits, cache and tables. No choice of algorithm changes which solutions are shortest.
    fn exact_settings(&self) -> Settings {
        let mut exact = Settings::new(self.settings.limits.clone(), self.settings.cache.clone());
        exact.options.extend(self.settings.options.iter().filter(|option| option.convention.is_none()));
        exact
    }

    /// Every move that begins a shortest solution. It can be much quicker than [`shortest`](Self::shortest).
    ///
    /// # Errors
    /// What the solver refuses, or the limit that it reached.
    pub fn best_moves<P: Solvable>(&self, puzzle: &P) -> Result<Vec<P::SolutionMove>, JobError> {
        let settings = self.exact_settings();
        let model = textbook::model(puzzle, &settings, None)?;
        Ok(first_moves(&model, &survey::routes(puzzle, &model, Reach::FirstMoves, &settings)?))
    }

    /// Finds all the shortest solutions, by a proof whatever the algorithm and the size.
    ///
    /// # Errors
    /// What the solver refuses, or the limit that it reached.
    pub fn shortest<P: Solvable + Clone>(&self, puzzle: &P) -> Result<Shortest<P>, JobError> {
        let settings = self.exact_settings();
        let meter = Meter::start(&settings.limits);
        let routes =
            survey::routes(puzzle, &textbook::model(puzzle, &settings, None)?, Reach::All, &settings)?;
        Ok(Shortest { puzzle: puzzle.clone(), count: count::count(&routes, &meter)?, routes, settings })
    }
}
