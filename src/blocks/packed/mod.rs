//! The tuned solver: breadth-first search over exact codes of a few words.

mod atlas;
mod breadth;
mod code;
mod moves;
mod seen;
mod shards;
mod shortest;
mod sieve;
mod space;
mod sweeps;
mod tally;
mod unions;

use self::atlas::Atlas;
use self::code::{Bits, Fields};
use self::moves::Moves;
use self::space::Space;
use self::sweeps::{Sweep, Sweeps};
pub(super) use self::tally::Tally;
use super::rules::Arrangement;
use super::{Move, Puzzle};
use crate::cache::Cache;
use crate::search::{Limit, Meter, Outcome, Stats};
use crate::solver::Settings;

/// Solves afresh, or with `advising` from a table of every position that is kept for the next question.
/// `None` for a layout with too many kinds of piece to pack. The goal must not be refuted by `Rules::wanted`.
pub(super) fn solve(puzzle: &Puzzle, settings: &Settings, advising: bool) -> Option<Outcome<Move>> {
    let meter = Meter::start(&settings.limits);
    if !advising && let Some(sweeps) = Sweep::all(puzzle) {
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
    let atlases = advising.then_some(&settings.cache);
    Some(run(puzzle, &fields, atlases, &meter))
}

/// Counts every position. `None` for a layout with too many kinds of piece to pack.
pub(super) fn tally(puzzle: &Puzzle, meter: &Meter) -> Option<Result<Tally, Limit>> {
    let fields = Fields::new(&puzzle.rules);
    let run = match (puzzle.rules.start.size.cells() <= 64, fields.words) {
        (true, 1) => tally::run::<1, 1>,
        (true, 2) => tally::run::<1, 2>,
        (_, ..=4) => tally::run::<4, 4>,
        _ => return None,
    };
    Some(run(puzzle, &fields, meter))
}

/// `BOARD` and `CODE` are the words in a set of cells and in a position's code.
fn run<const BOARD: usize, const CODE: usize>(
    puzzle: &Puzzle,
    fields: &Fields,
    atlases: Option<&Cache>,
    meter: &Meter,
) -> Outcome<Move> {
    let mut memory = meter.reservation();
    if let Err(limit) = memory.grow(Space::<BOARD, CODE>::bytes(&puzzle.rules, fields)) {
        return Outcome::new(limit.into(), 0.0, shortest::ALGORITHM, Stats::default());
    }
    let space = Space::<BOARD, CODE>::new(puzzle, fields);
    let advice = atlases.and_then(|cache| atlas::advise(puzzle, &space, cache, meter));
    let outcome = advice.unwrap_or_else(|| shortest::in_shards_once_wide(&space, &puzzle.start, meter));
    labelled(outcome, puzzle, &space, meter)
}

/// `WORDS` is the words in a set of sweeps.
fn run_small<const WORDS: usize>(puzzle: &Puzzle, sweeps: &[Sweep], meter: &Meter) -> Outcome<Move> {
    let space = Sweeps::<WORDS>::new(puzzle, sweeps);
    labelled(shortest::on_one_core(&space, &puzzle.start, meter), puzzle, &space, meter)
}

/// Turns a chain of codes into the moves of the puzzle's own pieces.
fn labelled<const CODE: usize>(
    outcome: Outcome<Bits<CODE>>,
    puzzle: &Puzzle,
    space: &impl Moves<CODE>,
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
    let space = Space::<1, 1>::new(puzzle, &Fields::new(&puzzle.rules));
    let atlas = Atlas::new(&space, &puzzle.start, meter)?;
    Ok(atlas.iter().flat_map(|atlas| atlas.at(distance)).map(|code| space.decode(code)).collect())
}
