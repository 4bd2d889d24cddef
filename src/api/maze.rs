//! What the front ends are told about mazes.

use super::{Caption, Choice, Inspection, Recipe, Reported};
use crate::base::geometry::{Direction, Size};
use crate::base::message::{Language, Message, message};
use crate::maze::{self, Move, Puzzle};
use crate::solver::Solver;
use crate::solver::{Family, JobError};

/// The page draws no more, and a request must not ask the server for more.
const MOST_ROOMS_A_SIDE: usize = 1000;

fn directions(step: Move) -> Vec<Direction> {
    step.name().chars().filter_map(Direction::from_letter).collect()
}

impl Puzzle {
    fn exits(&self, cell: u32) -> impl Iterator<Item = (Move, u32)> {
        Move::ALL.iter().filter_map(move |&step| Some((step, self.grid.step(cell, step, self.rule)?)))
    }

    /// The moves from `first` along a corridor, as far as the next choice, and where they end.
    fn follow(&self, from: u32, first: (Move, u32)) -> (Vec<Move>, u32) {
        let (mut moves, mut cell) = (vec![first.0], first.1);
        while cell != self.goal && cell != from {
            let back = moves[moves.len() - 1].opposite();
            let mut onward = self.exits(cell).filter(|&(step, _)| !step.is_diagonal() && step != back);
            let (Some((step, next)), None) = (onward.next(), onward.next()) else { break };
            moves.push(step);
            cell = next;
        }
        (moves, cell)
    }
}

impl Reported for Puzzle {
    fn caveat(&self, solver: &Solver) -> Option<Message> {
        let heuristic = maze::check_heuristic(solver, self.rule).ok()?.sole_term()?;
        (solver.strategy.algorithm.uses_heuristic() && heuristic.overestimates(self.rule))
            .then(|| message!("maze.overestimates"))
    }

    fn inspect(&self, inspection: &mut Inspection, _language: Language) {
        inspection.text =
            (0..self.size().height).map(|y| self.write_row(y, false)).collect::<Vec<_>>().join("\n");
        inspection.diagonals = self.rule;
    }

    fn choices(&self, &cell: &u32, _last: Option<(&u32, &Move)>) -> Vec<Choice> {
        let choice = |(moves, end): (Vec<Move>, u32)| Choice {
            piece: String::new(),
            cell: self.grid.locate(end).1 * self.size().width + self.grid.locate(end).0,
            direction: directions(moves[0])[0],
            steps: moves.len(),
            amends: false,
            moves: self.write_steps(&moves),
        };
        let runs =
            self.exits(cell).filter(|(step, _)| !step.is_diagonal()).map(|first| self.follow(cell, first));
        self.exits(cell)
            .map(|(step, next)| (vec![step], next))
            .chain(runs.filter(|(moves, _)| moves.len() > 1))
            .map(choice)
            .collect()
    }

    fn caption(&self, _before: &u32, &step: &Move, language: Language) -> Caption {
        let caption = Caption::new(String::new(), "", directions(step), language);
        match (step as usize).checked_sub(4) {
            Some(diagonal) => {
                let key = ["way.up-left", "way.up-right", "way.down-right", "way.down-left"][diagonal];
                Caption { text: Message::new(key).text(language), ..caption }
            }
            None => caption,
        }
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        let rooms = recipe.size.unwrap_or(Size::new(10, 10));
        if rooms.width.max(rooms.height) > MOST_ROOMS_A_SIDE {
            return Err(crate::base::error::refuse!(
                TooLarge,
                "maze.too-many-rooms",
                size = rooms,
                most = MOST_ROOMS_A_SIDE
            )
            .into());
        }
        let maze = recipe.generator.unwrap_or_default().maze(
            rooms,
            recipe.loops.unwrap_or(0.0),
            recipe.seed.into(),
            &solver.limits,
        )?;
        Ok(maze.diagonals(self.rule))
    }
}
