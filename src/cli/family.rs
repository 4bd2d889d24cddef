//! How a family appears in a terminal.

use std::path::Path;

use clap::Args;

use super::console::{Console, Failure};
use super::panels::{self, Panel};
use crate::base::error::{Error, error};
use crate::base::message::Message;
use crate::base::text::excerpt;
use crate::play::Puzzle;
use crate::report::Record;
use crate::search::{JobError, Limit, Meter, Outcome};
use crate::solver::{Readable, Reading, Solvable, Solver};

/// Options of a family's own that change how it is solved.
pub(super) trait SolverOptions: Args + Sync {
    fn apply(&self, solver: Solver) -> Solver;
}

#[derive(Args)]
#[group(skip)]
pub(super) struct NoOptions {}

impl SolverOptions for NoOptions {
    fn apply(&self, solver: Solver) -> Solver {
        solver
    }
}

/// A family that has `solve`, `trace` and `compare`.
pub(super) trait TerminalFamily: Solvable + Readable + Clone + Sync {
    /// The options that say how to read a puzzle.
    type Options: Args + Sync;
    /// Those that only `solve` takes.
    type SolveOptions: Args + Sync;
    /// Those that `solve` and `trace` take.
    type SearchOptions: SolverOptions;
    /// Those that `compare` takes too.
    type ConventionOptions: SolverOptions;

    /// What starts a comment line in a batch.
    const COMMENT: Option<u8> = None;

    fn read_options(options: &Self::Options) -> Result<Self::ReadOptions, Failure>;

    /// Adds what `--columns` says of the puzzle's own table.
    fn with_columns(_options: Self::ReadOptions, columns: &str) -> Result<Self::ReadOptions, Error> {
        Err(error!(BadOption, "option.no-columns", value = excerpt(columns)))
    }

    /// Tells a `--heuristic` that is a name or a formula from one that is a file of values.
    fn split_heuristic(heuristic: Option<&str>) -> (Option<&str>, Option<&Path>) {
        (heuristic, None)
    }

    /// Adds the text of such a file.
    fn with_estimates(options: Self::ReadOptions, _text: &str) -> Self::ReadOptions {
        options
    }

    /// What was read, where a drawing of the puzzle does not show it.
    fn summary(&self) -> Option<Message> {
        None
    }

    /// Reads one puzzle of a batch.
    fn read_line(line: &str, options: &Self::ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(line.as_bytes(), options)
    }

    /// How many lines of a batch the puzzle that begins with `line` takes. A count of the puzzles takes none.
    fn lines_spanned(_line: &str, _is_first: bool, _options: &Self::ReadOptions) -> usize {
        1
    }

    /// Refuses options that would fail on every puzzle, so that a batch says so once.
    fn check_options(options: &Self::ReadOptions, solver: &Solver) -> Result<(), Error>;

    /// A file of queries to answer on the one puzzle, a line each, if the options name one.
    fn queries<'a>(_options: &'a Self::SolveOptions, _reading: &mut Self::ReadOptions) -> Option<&'a Path> {
        None
    }

    /// Spends time on the puzzle before it is solved or queried, if the options ask for that.
    fn prepare(&self, _options: &Self::SolveOptions, _solver: &Solver) -> Result<(), Limit> {
        Ok(())
    }

    /// Solves it, as the options of its own ask.
    fn solve(
        &self,
        _options: &Self::SolveOptions,
        solver: &Solver,
    ) -> Result<Outcome<Self::SolutionMove>, Error> {
        solver.solve(self)
    }

    /// Adds the keys of its own that a result of `solve` has.
    fn supplement(
        &self,
        _moves: Option<&[Self::SolutionMove]>,
        _options: &Self::SolveOptions,
        _record: &mut Record,
    ) {
    }

    /// Whether the options ask for the way in stages.
    fn is_explained(_options: &Self::SolveOptions) -> bool {
        false
    }

    /// The puzzle that a line of that file asks about.
    fn query(&self, _line: &[u8]) -> Result<Self, Error> {
        Ok(self.clone())
    }

    /// Says so if a line of that file was written for another file than the puzzle's.
    fn query_note(_line: &str, _puzzle_file: &Path) -> Option<Message> {
        None
    }

    /// Whether a line of that file is a header.
    fn is_query_header(_line: &[u8]) -> bool {
        false
    }

    /// The text of some puzzle that fits the options, for a command that needs only its kind.
    fn specimen(_options: &Self::ReadOptions) -> Result<String, Error> {
        Err(error!(Unsupported, "lab.no-samples"))
    }

    /// Refuses, before any work, what `save` could not write.
    fn check_saving(_options: &Self::SolveOptions) -> Result<(), Error> {
        Ok(())
    }

    /// Writes the files that the options ask for.
    fn save(
        &self,
        _moves: &[Self::SolutionMove],
        _options: &Self::SolveOptions,
        _meter: &Meter,
    ) -> Result<(), JobError> {
        Ok(())
    }

    /// How searches like this one could be made faster, when that is worth saying.
    fn tip(&self, _outcome: &Outcome<Self::SolutionMove>, _solver: &Solver) -> Option<Message> {
        None
    }

    /// Draws the start and the goal, and says what can be told without searching.
    fn introduce(&self, console: &Console) -> String;

    /// Explains an unsolvable puzzle, after `positions` were tried.
    fn explain(&self, positions: u64) -> Vec<Message>;

    /// Says what the written moves mean.
    fn legend(&self) -> Message;

    /// The moves as words of a line.
    fn list_moves(&self, moves: &[Self::SolutionMove]) -> Vec<String> {
        self.format_solution(moves).into_iter().map(String::from).collect()
    }

    /// Draws the way to the goal, if it is short or `in_full`.
    fn draw_solution(&self, moves: &[Self::SolutionMove], in_full: bool, console: &Console) -> String;
}

/// A family that has `check` too.
pub(super) trait TerminalGame: TerminalFamily + Puzzle {
    /// Draws a position, marking the move that led to it.
    fn draw(&self, state: &Self::State, last: Option<&Self::Move>) -> Vec<String>;

    /// The puzzle that a row of a class's answers names by its `start` and `goal`, or else the one that is `shared`.
    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        options: Self::ReadOptions,
    ) -> Result<Reading<Self>, Error>;

    /// Draws a solution as every board on its way.
    fn draw_boards(&self, moves: &[Self::Move], in_full: bool, console: &Console) -> String {
        const MAX_LINES: usize = 120;
        let mut state = self.initial();
        let first = Panel { title: console.say(&Message::new("text.start")), rows: self.draw(&state, None) };
        if !in_full && first.lines_for(moves.len() + 1, console.width) > MAX_LINES {
            return console.line(&Message::new("text.boards-on-request"));
        }
        let later =
            moves.iter().zip(self.format_solution(moves)).zip(1..).map(|((played, written), number)| {
                self.play(&mut state, played);
                Panel { title: format!("{number}. {written}"), rows: self.draw(&state, Some(played)) }
            });
        panels::side_by_side(std::iter::once(first).chain(later), console.width)
    }
}
