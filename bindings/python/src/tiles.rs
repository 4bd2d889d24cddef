//! Boards of tiles in bulk.

use std::ops::ControlFlow;

use huarong::lab::Selection;
use huarong::search::{Limit, Verdict};
use huarong::tiles::{self, Board, Generator};
use huarong::{JobError, Size, Solver};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::job::{Job, Place, Work};
use crate::puzzle::Puzzle;
use crate::reading::size;

/// The distance of a board that cannot be solved.
const UNSOLVABLE: i32 = -1;

/// These cells as text, if they are a board.
#[pyfunction]
pub fn write_board(shape: (usize, usize), cells: Vec<u16>, lang: &str) -> PyResult<String> {
    Ok(Board::new(size(shape), &cells).raise(errors::language(lang)?)?.to_string())
}

/// The index of the first that is no board, or else the distance of each.
type Distances<T> = (Option<usize>, T);

fn solve_all(cells: &[u16], goal: &Board, work: &Work) -> Result<Distances<Vec<i32>>, JobError> {
    let size: Size = goal.size();
    let boards = || cells.chunks(goal.tiles().len()).map(|tiles| Board::new(size, tiles));
    if let Some(index) = boards().position(|board| board.is_err()) {
        return Ok((Some(index), Vec::new()));
    }
    let puzzles =
        boards().map(|board| tiles::Puzzle::new(board.expect("checked"), goal.clone()).expect("of one size"));
    let mut distances = Vec::with_capacity(boards().len());
    let mut failure = None;
    work.solver.clone().optimal(true).solve_each(puzzles, |_, answer| {
        match answer.map(|outcome| outcome.verdict) {
            Ok(Verdict::Solved(solution)) => distances.push(solution.moves.len() as i32),
            Ok(Verdict::Unsolvable) => distances.push(UNSOLVABLE),
            Ok(Verdict::Stopped(limit, _)) => failure = Some(limit.into()),
            Err(error) => failure = Some(error.into()),
        }
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    failure.map_or(Ok((None, distances)), Err)
}

/// `specimen` is any puzzle with the goal that is wanted.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    job: &Job,
    specimen: &Puzzle,
    cells: PyReadonlyArray1<u16>,
) -> PyResult<Distances<Bound<'py, PyArray1<i32>>>> {
    let goal = specimen.tiles()?.goal();
    // Another thread may change the array once the interpreter is released.
    let cells = cells.as_array().to_vec();
    let (bad, distances) = job.run(py, Place::Aside, |work| solve_all(&cells, goal, work))?;
    Ok((bad, distances.into_pyarray(py)))
}

/// The cells of seeded boards, one board after another.
#[pyfunction]
pub fn new_boards<'py>(
    py: Python<'py>,
    job: &Job,
    specimen: &Puzzle,
    count: usize,
    distance: Option<usize>,
    seed: u64,
    selection: (bool, Option<(u64, u64)>),
) -> PyResult<Bound<'py, PyArray1<u16>>> {
    let goal = specimen.tiles()?.goal();
    let (is_distinct, expanded) = selection;
    let draw = |generator: &mut Generator, solver: &Solver| match distance {
        Some(distance) => generator.at_distance(distance, solver),
        None => Ok(generator.shuffled()),
    };
    let cells = job.run(py, Place::Aside, |work| {
        let mut generator = Generator::new(goal.clone(), seed);
        let mut cells = Vec::new();
        cells.try_reserve_exact(count.saturating_mul(goal.tiles().len())).map_err(|_| Limit::Memory)?;
        if is_distinct || expanded.is_some() {
            let selection = Selection::new(count).distinct(is_distinct).among(generator.population(distance));
            let selection = expanded
                .into_iter()
                .fold(selection, |selection, (least, most)| selection.expanded(least..=most));
            let puzzles = selection.draw(&work.solver, |solver| {
                Ok(tiles::Puzzle::new(draw(&mut generator, solver)?, goal.clone())?)
            })?;
            cells.extend(puzzles.iter().flat_map(|puzzle| puzzle.start().tiles()));
            return Ok(cells);
        }
        for made in 0..count {
            if work.caller.has_raised() {
                return Err(Limit::Cancelled.into());
            }
            work.caller.note_count(made, count);
            cells.extend_from_slice(draw(&mut generator, &work.solver)?.tiles());
        }
        Ok(cells)
    })?;
    Ok(cells.into_pyarray(py))
}
