//! How a family appears in a terminal: the options that read it, those that solve it, and how it is drawn.

use std::path::Path;

use clap::Args;
use huarong::jobs::{Job, Options};
use huarong::report::Record;
use huarong::search::{Limits, Outcome};
use huarong::wording::{error, excerpt};
use huarong::{Error, Game, JobError, Message, Puzzle, Readable, Solver};

use super::console::{Console, Failure};
use super::panels::{self, Panel};

/// Options of a family's own that change how it is solved.
pub(super) trait FamilyOptions: Args + Sync {
    fn add_to(&self, options: &mut Options);
}

#[derive(Args)]
#[group(skip)]
pub(super) struct NoOptions {}

impl FamilyOptions for NoOptions {
    fn add_to(&self, _options: &mut Options) {}
}

/// A family that has `solve`, `check`, `trace`, `compare` and `grade`.
pub(super) trait TerminalFamily: TerminalInput + TerminalSolving + TerminalDrawing {}

impl<F: TerminalInput + TerminalSolving + TerminalDrawing> TerminalFamily for F {}

pub(super) trait TerminalInput: Readable {
    /// The options that say how to read a puzzle.
    type Options: Args + Sync;

    /// What starts a comment line in a batch.
    const COMMENT: Option<u8> = None;
    /// Whether `compare` can draw a sample of its puzzles.
    const HAS_SAMPLES: bool = true;
    /// Whether `--heuristic` may name a file of values.
    const TAKES_HEURISTIC_FILE: bool = false;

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

    /// How many lines of a batch the puzzle that begins with `line` takes. A count of the puzzles takes none.
    fn lines_spanned(_line: &str, _is_first: bool, _options: &Self::ReadOptions) -> usize {
        1
    }

    /// The text of some puzzle that fits the options, for a command that needs only its kind.
    fn specimen(_options: &Self::ReadOptions) -> Result<String, Error> {
        Err(error!(Unsupported, "lab.no-samples"))
    }
}

/// What a family may go by when it adds to a result.
pub(super) struct Supplement<'a, O> {
    pub options: &'a O,
    pub job: &'a Job,
    pub max_listed: usize,
}

pub(super) trait TerminalSolving: Puzzle {
    /// The options that only `solve` takes.
    type SolveOptions: Args + Sync;
    /// Those that `solve` and `trace` take.
    type SearchOptions: FamilyOptions;
    /// Those that `compare` takes too.
    type ConventionOptions: FamilyOptions;

    /// Refuses, before any work, the files that could not be written.
    fn check_outputs(_options: &Self::SolveOptions) -> Result<(), Error> {
        Ok(())
    }

    /// Whether the options ask for the way in stages.
    fn is_explained(_options: &Self::SolveOptions) -> bool {
        false
    }

    /// Whether the options ask for a list of paths, which `--max-solutions` cuts short.
    fn lists_paths(_options: &Self::SolveOptions) -> bool {
        false
    }

    /// Solves it, as the options of its own ask.
    fn search(
        &self,
        _options: &Self::SolveOptions,
        solver: &Solver,
        _console: &Console,
    ) -> Result<Outcome<Self::Move>, JobError> {
        Ok(solver.solve(self)?)
    }

    /// Adds the keys of its own that a result of `solve` has.
    fn supplement(
        &self,
        _moves: Option<&[Self::Move]>,
        _asked: &Supplement<Self::SolveOptions>,
        _record: &mut Record,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Writes the files that the options ask for.
    fn save(
        &self,
        _moves: &[Self::Move],
        _options: &Self::SolveOptions,
        _limits: &Limits,
    ) -> Result<(), JobError> {
        Ok(())
    }
}

pub(super) trait TerminalDrawing: Puzzle {
    /// Draws the start and the goal, and says what can be told without searching.
    fn introduce(&self, console: &Console) -> String;

    /// What was read, where a drawing of the puzzle does not show it.
    fn summary(&self) -> Option<Message> {
        None
    }

    /// Explains an unsolvable puzzle, after `positions` were tried.
    fn explain(&self, positions: u64) -> Vec<Message>;

    /// Says what the written moves mean.
    fn legend(&self) -> Message;

    /// The moves as words of a line.
    fn list_moves(&self, moves: &[Self::Move]) -> Vec<String> {
        self.format_solution(moves).into_iter().map(String::from).collect()
    }

    /// Draws a position, marking the move that led to it.
    fn draw(&self, position: &Self::Position, last: Option<&Self::Move>) -> Vec<String>;

    /// Draws the way to the goal, if it is short or `in_full`. By default that is every board on it.
    fn draw_solution(&self, moves: &[Self::Move], in_full: bool, console: &Console) -> String {
        const MAX_LINES: usize = 120;
        let start = Game::new(self.clone()).position();
        let first = Panel { title: console.say(&Message::new("text.start")), rows: self.draw(&start, None) };
        if !in_full && first.lines_for(moves.len() + 1, console.width) > MAX_LINES {
            return console.line(&Message::new("text.boards-on-request"));
        }
        let game =
            Game::with_moves(self.clone(), moves.iter().cloned()).expect("a solution's moves are legal");
        let written = game.written_moves();
        let later = game.positions().skip(1).enumerate().map(|(index, position)| Panel {
            title: format!("{}. {}", index + 1, written[index]),
            rows: self.draw(&position, Some(&moves[index])),
        });
        panels::side_by_side(std::iter::once(first).chain(later), console.width)
    }
}
