//! What `solve` adds on request: every best move, and the shortest solutions, counted or listed.

use std::borrow::Cow;

use clap::Args;

use super::console::{Console, stopped};
use super::panels;
use crate::base::message::{Message, message};
use crate::report::Record;
use crate::search::{JobError, Meter, Progress, Task};
use crate::solver::{Solvable, Solver};

const DEFAULT_MAX_SOLUTIONS: usize = 1000;

#[derive(Args)]
pub(super) struct ShortestArguments {
    #[arg(long)]
    first_moves: bool,
    #[arg(long)]
    count_solutions: bool,
    #[arg(long)]
    all_solutions: bool,
    #[arg(long, value_name = "N", requires = "all_solutions")]
    max_solutions: Option<usize>,
}

impl ShortestArguments {
    pub fn are_given(&self) -> bool {
        self.first_moves || self.count_solutions || self.all_solutions
    }

    /// Adds what was asked for, as far as the solver's limits allow.
    pub fn add<F: Solvable + Clone>(
        &self,
        puzzle: &F,
        solver: &Solver,
        record: &mut Record,
    ) -> Result<(), JobError> {
        let write_each = |moves: Vec<F::SolutionMove>| -> Vec<Cow<'static, str>> {
            moves.into_iter().flat_map(|first| puzzle.format_solution(&[first])).collect()
        };
        if !self.count_solutions && !self.all_solutions {
            record.first_moves = Some(write_each(solver.best_moves(puzzle)?));
            return Ok(());
        }
        let meter = Meter::start(&solver.settings.limits);
        let shortest = solver.shortest(puzzle)?;
        record.first_moves = self.first_moves.then(|| write_each(shortest.first_moves()));
        // With a list that may be cut short, the count tells how much is missing.
        record.solution_count = Some(shortest.count().clone());
        if self.all_solutions {
            let most = self.max_solutions.unwrap_or(DEFAULT_MAX_SOLUTIONS);
            let mut memory = meter.reservation();
            let mut solutions = Vec::new();
            for moves in shortest.into_iter().take(most) {
                meter.poll(Progress::open_ended(Task::Positions, solutions.len() as u64))?;
                memory.grow((moves.len() + 1) * size_of::<Cow<str>>())?;
                solutions.push(puzzle.format_solution(&moves));
            }
            let count = record.solution_count.as_ref().and_then(|count| count.to_u64());
            record.solutions_complete = Some(count == Some(solutions.len() as u64));
            record.solutions = Some(solutions);
        }
        Ok(())
    }
}

/// The best moves and the count, a sentence each.
pub(super) fn sentences(record: &Record) -> Vec<Message> {
    let first_moves = record.first_moves.iter().filter(|moves| !moves.is_empty());
    let count = record.solution_count.iter().map(|count| match count.is_infinite() {
        true => message!("text.endless-solutions"),
        false => message!("text.solution-count", number = count),
    });
    first_moves.map(|moves| message!("text.first-moves", moves = moves.join(" "))).chain(count).collect()
}

pub(super) fn describe(record: &Record, console: &Console) -> String {
    let mut text: String = sentences(record).iter().map(|sentence| console.line(sentence)).collect();
    let solutions = record.solutions.as_deref().unwrap_or_default();
    for (moves, number) in solutions.iter().zip(1..) {
        let words = std::iter::once(format!("{number}.")).chain(moves.iter().map(|word| word.to_string()));
        text += &(panels::wrap(words, console.width) + "\n");
    }
    if record.solutions_complete == Some(false) {
        text += &console.line(&message!("text.solutions-cut", number = solutions.len()));
    }
    if let (Some(limit), Some(_)) = (record.limit, &record.moves) {
        text += &console.line(&message!("text.solutions-stopped").nest("cause", stopped(limit)));
    }
    text
}
