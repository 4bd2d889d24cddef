//! The tuned solver: breadth-first search over exact codes of a few words.

mod bfs;
mod code;
mod distances;
mod flood_fill;
mod moves;
mod sets;
mod shards;
mod shortest;
mod sweeps;

use self::code::{Bits, Fields};
use self::distances::DistanceTable;
pub(super) use self::distances::PositionCounts;
use self::flood_fill::FloodFillSpace;
use self::moves::StateSpace;
use self::sweeps::{Sweep, SweepSpace};
use super::rules::Arrangement;
use super::{Move, Puzzle};
use crate::cache::Cache;
use crate::search::{Limit, Meter, Outcome, Stats};
use crate::solver::Settings;

/// Runs a search or, with `keeps_table`, answers from a cached table of every position's distance. `None` for a
/// layout with too many kinds of piece to pack. `Rules::goal_placements` must not be `None`.
pub(super) fn solve(puzzle: &Puzzle, settings: &Settings, keeps_table: bool) -> Option<Outcome<Move>> {
    let meter = Meter::start(&settings.limits);
    if !keeps_table && let Some(sweeps) = Sweep::all(puzzle) {
        let run = if sweeps.len() <= 128 { run_small::<2> } else { run_small::<4> };
        return Some(run(puzzle, &sweeps, &meter));
    }
    let fields = Fields::new(&puzzle.rules);
    let cells_fit_a_word = puzzle.rules.start.size.cells() <= 64;
    let run = match (cells_fit_a_word, fields.words) {
        (true, 1) => run::<1, 1>,
        (true, 2) => run::<1, 2>,
        (_, ..=4) => run::<4, 4>,
        (_, ..=16) => run::<4, 16>,
        // Codes this long are no more compact than the textbook search's positions.
        _ => return None,
    };
    let table_cache = keeps_table.then_some(&settings.cache);
    Some(run(puzzle, &fields, table_cache, &meter))
}

/// Counts every position. `None` for a layout with too many kinds of piece to pack.
pub(super) fn count_positions(puzzle: &Puzzle, meter: &Meter) -> Option<Result<PositionCounts, Limit>> {
    let fields = Fields::new(&puzzle.rules);
    let run = match (puzzle.rules.start.size.cells() <= 64, fields.words) {
        (true, 1) => distances::count::<1, 1>,
        (true, 2) => distances::count::<1, 2>,
        (_, ..=4) => distances::count::<4, 4>,
        _ => return None,
    };
    Some(run(puzzle, &fields, meter))
}

/// `BOARD` is the number of words in a set of cells, and `CODE` the number in a position's code.
fn run<const BOARD: usize, const CODE: usize>(
    puzzle: &Puzzle,
    fields: &Fields,
    table_cache: Option<&Cache>,
    meter: &Meter,
) -> Outcome<Move> {
    let mut memory = meter.reservation();
    if let Err(limit) = memory.grow(FloodFillSpace::<BOARD, CODE>::bytes(&puzzle.rules, fields)) {
        return Outcome::new(limit.into(), 0.0, shortest::ALGORITHM, Stats::default());
    }
    let space = FloodFillSpace::<BOARD, CODE>::new(puzzle, fields);
    let looked_up = table_cache.and_then(|cache| distances::look_up_path(puzzle, &space, cache, meter));
    let outcome = looked_up.unwrap_or_else(|| shortest::in_shards_once_wide(&space, &puzzle.start, meter));
    labelled(outcome, puzzle, &space, meter)
}

/// `WORDS` is the number of words in a set of sweeps.
fn run_small<const WORDS: usize>(puzzle: &Puzzle, sweeps: &[Sweep], meter: &Meter) -> Outcome<Move> {
    let space = SweepSpace::<WORDS>::new(puzzle, sweeps);
    labelled(shortest::on_one_core(&space, &puzzle.start, meter), puzzle, &space, meter)
}

/// Turns a path of codes into the moves of the puzzle's own pieces.
fn labelled<const CODE: usize>(
    outcome: Outcome<Bits<CODE>>,
    puzzle: &Puzzle,
    space: &impl StateSpace<CODE>,
    meter: &Meter,
) -> Outcome<Move> {
    let mut outcome = outcome.map_moves(|codes| puzzle.label_moves(space.hops(&puzzle.start, &codes)));
    outcome.stats = meter.timed(outcome.stats);
    outcome
}

/// The positions connected to a traditional layout that are `distance` from its goal, one of each mirrored pair.
pub(super) fn positions_at(
    puzzle: &Puzzle,
    distance: usize,
    meter: &Meter,
) -> Result<Vec<Arrangement>, Limit> {
    let space = FloodFillSpace::<1, 1>::new(puzzle, &Fields::new(&puzzle.rules));
    let table = DistanceTable::new(&space, &puzzle.start, meter)?;
    Ok(table.iter().flat_map(|table| table.at(distance)).map(|code| space.decode(code)).collect())
}
