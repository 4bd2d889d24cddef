//! Pushes are read as single tiles are.

use super::MultiPuzzle;
use super::model::check_heuristic;
use crate::base::error::{Error, error};
use crate::solver::{Readable, Reading, Solver};
use crate::tiles::{Puzzle, ReadOptions};

impl Readable for MultiPuzzle {
    type ReadOptions = ReadOptions;

    fn max_file_bytes(beginning: &[u8]) -> usize {
        Puzzle::max_file_bytes(beginning)
    }

    fn with_encoding(options: ReadOptions, label: &str) -> ReadOptions {
        options.encoding(label)
    }

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }

    fn read_line(line: &str, options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Puzzle::read_line(line, options).map(Self::of_reading)
    }

    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        Puzzle::read_assigned(shared, start, goal, options).map(Self::of_reading)
    }

    fn check_options(options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        check_heuristic(&solver.settings)?;
        if solver.chosen_tables().is_some() {
            return Err(error!(Unsupported, "tiles.single-only", option = "--tables"));
        }
        Puzzle::check_options(options, solver)
    }
}
