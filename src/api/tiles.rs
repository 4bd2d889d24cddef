//! What the front ends are told about tiles.

use serde::Serialize;

use super::view::Variant;
use super::{Caption, Choice, Inspection, Recipe, Report, Reported};
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::solver::Solver;
use crate::solver::{Family, JobError};
use crate::tiles::{Board, Generator, Goal, Puzzle};

/// The pairs of tiles in descending order, leaving out the blank.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Inversions {
    start: usize,
    goal: usize,
}

fn goal_name(goal: Goal) -> Message {
    Message::new(match goal {
        Goal::Ordered => "tiles.goal-ordered",
        Goal::Spiral => "tiles.goal-spiral",
        Goal::BlankFirst => "tiles.goal-blank-first",
        Goal::Snake => "tiles.goal-snake",
    })
}

impl Reported for Puzzle {
    fn explain_unsolvable(&self, report: &mut Report) {
        report.inversions =
            Some(Inversions { start: self.start().inversions(), goal: self.goal().inversions() });
        report.solvable_goals = Some(Goal::reachable_from(self.start()));
    }

    fn inspect(&self, inspection: &mut Inspection, language: Language) {
        let (start, size) = (self.start(), self.start().size());
        let variant = |label: Message, start: &Board, goal: &Board| Variant {
            label: label.text(language),
            start: start.write(),
            goal: goal.write(),
        };
        inspection.goals =
            Goal::ALL.iter().map(|&goal| variant(goal_name(goal), start, &goal.at(size))).collect();
        inspection.reachable = Some(self.quick_refutation().is_none());
        inspection.explanation = Some(self.parity_argument().text(language));
        if self.quick_refutation().is_some() {
            let other_goal = |&goal: &Goal| {
                variant(message!("tiles.use-goal").nest("goal", goal_name(goal)), start, &goal.at(size))
            };
            inspection.repairs.extend(Goal::reachable_from(start).first().map(other_goal));
            let (mut swapped, cells, last) = (start.clone(), start.cells(), size.cells() - 1);
            swapped.swap(usize::from(cells[last - 1]), usize::from(cells[last]));
            inspection.repairs.push(variant(
                message!("tiles.swap", first = last - 1, second = last),
                &swapped,
                self.goal(),
            ));
        }
    }

    /// Any tile in the blank's row or column can be pushed, with those between.
    fn choices(&self, board: &Board, _last: Option<(&Board, &Direction)>) -> Vec<Choice> {
        let pushes = |direction: Direction| {
            let beyond = move |&cell: &usize| board.size().neighbour(cell, direction);
            std::iter::successors(beyond(&board.blank()), beyond).zip(1..).map(move |(cell, steps)| Choice {
                piece: board.tiles()[cell].to_string(),
                cell,
                direction: direction.opposite(),
                steps,
                amends: false,
                moves: self.starting_at(board.clone()).write_moves(&vec![direction; steps]),
            })
        };
        Direction::ALL.into_iter().flat_map(pushes).collect()
    }

    fn caption(&self, before: &Board, direction: &Direction, language: Language) -> Caption {
        let tile = before.size().neighbour(before.blank(), *direction).map_or(0, |cell| before.tiles()[cell]);
        Caption::new(tile.to_string(), &tile.to_string(), vec![direction.opposite()], language)
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        let mut generator = Generator::new(self.goal().clone(), recipe.seed.into());
        Ok(self.starting_at(match recipe.distance {
            Some(distance) => generator.at_distance(distance, solver)?,
            None => generator.shuffled(),
        }))
    }
}
