//! Boards of tiles in bulk, and small ones at once.

use std::ops::ControlFlow;

use huarong::lab::{DistanceRange, Selection};
use huarong::search::{Limit, Verdict};
use huarong::tiles::{self, BatchHeuristic, Board, Generator, Metric, MultiPuzzle};
use huarong::{Direction, JobError, Size, Solvable};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::errors::{self, Raise};
use crate::found::Found;
use crate::job::{Job, PLAIN_SOLVER, Place, Work};
use crate::json;
use crate::puzzle::Puzzle;
use crate::reading::{Distances, distance_range, size};

/// The distance of a board that cannot be solved.
const UNSOLVABLE: i32 = -1;

/// Up to this many cells, a search takes microseconds.
const MAX_SMALL_CELLS: usize = 9;
const MAX_SMALL_TEXT_BYTES: usize = 64;

/// The items of a short list or tuple.
fn few_items<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>) -> Option<Vec<T>> {
    let is_list = value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>();
    (is_list && value.len().ok()? <= MAX_SMALL_CELLS).then(|| value.extract().ok())?
}

/// What may be a small board, as `_boards.text_of` writes it.
fn small_text(value: &Bound<PyAny>) -> Option<String> {
    if value.is_instance_of::<PyString>() {
        return (value.len().ok()? <= MAX_SMALL_TEXT_BYTES).then(|| value.extract().ok())?;
    }
    let items: Vec<Bound<PyAny>> = few_items(value)?;
    let Some(rows) = items.iter().map(few_items).collect::<Option<Vec<Vec<u16>>>>() else {
        return Some(Vec::from_iter(few_items::<u16>(value)?.iter().map(u16::to_string)).join(" "));
    };
    let width = rows.first()?.len();
    let board = Board::new(Size::new(width, rows.len()), &rows.concat()).ok()?;
    rows.iter().all(|row| row.len() == width).then(|| board.to_string())
}

/// Solves a small board with no options. Python takes over any other, to convert or refuse it.
#[pyfunction]
pub fn solve_small(board: &Bound<PyAny>, goal: Option<&Bound<PyAny>>) -> Option<Found> {
    let options = tiles::ReadOptions::new();
    let options = if let Some(goal) = goal { options.goal(&small_text(goal)?) } else { options };
    let reading = tiles::Puzzle::read(small_text(board)?.as_bytes(), &options).ok()?;
    let is_small = reading.puzzle.start().size().cells() <= MAX_SMALL_CELLS && reading.search.is_none();
    let outcome = is_small.then(|| PLAIN_SOLVER.solve(&reading.puzzle))?.ok()?;
    Some(Found::on_board(reading, outcome, &PLAIN_SOLVER))
}

/// These cells as text, if they are a board.
#[pyfunction]
pub fn write_board(shape: (usize, usize), cells: Vec<u16>, lang: &str) -> PyResult<String> {
    Ok(Board::new(size(shape), &cells).raise(errors::language(lang)?)?.to_string())
}

/// The index of the first that is no board, or else an answer for each.
type Answers<T> = (Option<usize>, T);

/// The puzzles that these cells make, or the index of the first that is no board.
fn puzzles<'a>(
    cells: &'a [u16],
    goal: &'a Board,
) -> Result<impl Iterator<Item = tiles::Puzzle> + Send, usize> {
    let size: Size = goal.size();
    let boards = move || cells.chunks(goal.tiles().len()).map(move |tiles| Board::new(size, tiles));
    match boards().position(|board| board.is_err()) {
        Some(index) => Err(index),
        None => Ok(boards()
            .map(|board| tiles::Puzzle::new(board.expect("checked"), goal.clone()).expect("of one size"))),
    }
}

fn solve_all<P>(puzzles: impl Iterator<Item = P> + Send, work: &Work) -> Result<Vec<i32>, JobError>
where
    P: Solvable<SolutionMove: Send> + Send,
{
    let mut distances = Vec::new();
    let mut failure = None;
    work.job.solver().clone().optimal(true).solve_each(puzzles, |_, answer| {
        match answer.map(|outcome| outcome.verdict) {
            Ok(Verdict::Solved(solution)) => distances.push(solution.moves.len() as i32),
            Ok(Verdict::Unsolvable) => distances.push(UNSOLVABLE),
            Ok(Verdict::Stopped(limit, _)) => failure = Some(limit.into()),
            Err(error) => failure = Some(error.into()),
        }
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    failure.map_or(Ok(distances), Err)
}

/// `specimen` is any puzzle with the goal that is wanted.
#[pyfunction]
#[pyo3(signature = (job, specimen, cells, multi = false))]
pub fn distances<'py>(
    py: Python<'py>,
    job: &Job,
    specimen: &Puzzle,
    cells: PyReadonlyArray1<u16>,
    multi: bool,
) -> PyResult<Answers<Bound<'py, PyArray1<i32>>>> {
    let goal = specimen.tiles()?.goal();
    // Another thread may change the array once the interpreter is released.
    let cells = cells.as_array().to_vec();
    let (bad, distances) = job.run(py, Place::Aside, |work| match puzzles(&cells, goal) {
        Ok(puzzles) if multi => Ok((None, solve_all(puzzles.map(MultiPuzzle::new), work)?)),
        Ok(puzzles) => Ok((None, solve_all(puzzles, work)?)),
        Err(bad) => Ok((Some(bad), Vec::new())),
    })?;
    Ok((bad, distances.into_pyarray(py)))
}

/// For each board, whether left, up, right and down begin a shortest solution.
#[pyfunction]
pub fn best_moves<'py>(
    py: Python<'py>,
    job: &Job,
    specimen: &Puzzle,
    cells: PyReadonlyArray1<u16>,
) -> PyResult<Answers<Bound<'py, PyArray1<bool>>>> {
    let goal = specimen.tiles()?.goal();
    let cells = cells.as_array().to_vec();
    let (bad, flags) = job.run(py, Place::Aside, |work| {
        let puzzles = match puzzles(&cells, goal) {
            Ok(puzzles) => puzzles,
            Err(bad) => return Ok((Some(bad), Vec::new())),
        };
        let best = work.job.solver().best_moves_of_all(puzzles)?;
        Ok((
            None,
            best.iter().flat_map(|best| Direction::ALL.map(|direction| best.contains(&direction))).collect(),
        ))
    })?;
    Ok((bad, flags.into_pyarray(py)))
}

/// The cells of seeded boards, one board after another.
#[pyfunction]
pub fn new_boards<'py>(
    py: Python<'py>,
    job: &Job,
    specimen: &Puzzle,
    count: usize,
    distance: (Distances, bool),
    seed: u64,
    selection: (bool, Option<(u64, u64)>),
) -> PyResult<Bound<'py, PyArray1<u16>>> {
    let goal = specimen.tiles()?.goal();
    let (distances, multi) = distance;
    let (is_distinct, expanded) = selection;
    let cells = job.run(py, Place::Aside, |work| {
        let mut generator = Generator::new(goal.clone(), seed);
        let mut distances = distance_range(distances, seed)?;
        if let Some(distances) = &distances {
            let metric = if multi { Metric::Multi } else { Metric::Single };
            generator.check_distance(distances.farthest(), metric, work.job.solver())?;
        }
        let is_selective = is_distinct || expanded.is_some();
        let population =
            (is_selective && !multi).then(|| generator.population_within(distances.as_ref())).flatten();
        let mut distance = || distances.as_mut().map(DistanceRange::draw);
        let mut cells = Vec::new();
        cells.try_reserve_exact(count.saturating_mul(goal.tiles().len())).map_err(|_| Limit::Memory)?;
        if is_selective {
            let mut selection = Selection::new(count).distinct(is_distinct).among(population);
            if let Some((least, most)) = expanded {
                selection = selection.expanded(least..=most);
            }
            let puzzles = if multi {
                let drawn =
                    selection.draw(work.job.solver(), |solver| generator.multi_puzzle(distance(), solver))?;
                drawn.iter().map(|puzzle| puzzle.single().clone()).collect()
            } else {
                selection.draw(work.job.solver(), |solver| generator.puzzle(distance(), solver))?
            };
            cells.extend(puzzles.iter().flat_map(|puzzle| puzzle.start().tiles()));
            return Ok(cells);
        }
        for made in 0..count {
            if work.caller.has_raised() {
                return Err(Limit::Cancelled.into());
            }
            work.caller.note_count(made, count);
            if multi {
                cells.extend(generator.multi_puzzle(distance(), work.job.solver())?.single().start().tiles());
            } else {
                cells.extend(generator.puzzle(distance(), work.job.solver())?.start().tiles());
            }
        }
        Ok(cells)
    })?;
    Ok(cells.into_pyarray(py))
}

/// `estimate` takes the cells of many boards as one flat array, and gives an array of `float64`.
#[pyfunction]
pub fn solve_in_batches(
    py: Python,
    job: &Job,
    puzzle: &Puzzle,
    heuristic: (String, Py<PyAny>),
    batch_size: usize,
) -> PyResult<String> {
    let puzzle = puzzle.tiles()?;
    let (name, estimate) = heuristic;
    job.run(py, Place::Here, |work| {
        // After an exception there are no estimates, which ends the search at once.
        let estimate_all = |boards: &[u16]| {
            let estimates = work.caller.call(|py| {
                let found = estimate.bind(py).call1((PyArray1::from_slice(py, boards),))?;
                Ok(found.cast_into::<PyArray1<f64>>()?.to_vec()?)
            });
            estimates.unwrap_or_default()
        };
        let heuristic = BatchHeuristic::new(&name, batch_size, estimate_all).vouch(job.guarantee);
        let outcome = work.job.solver().solve_in_batches(puzzle, heuristic)?;
        Ok(json::write(&work.job.record(puzzle, &outcome)))
    })
}
