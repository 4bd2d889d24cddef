//! The solver behind `auto` for pushes: a quick try without tables, then tables or a short solution.

use super::model::PushModel;
use super::puzzle::{MultiPuzzle, Push};
use super::search;
use crate::base::error::Error;
use crate::search::{Algorithm, Limit, Limits, Meter, Outcome, Search, Solution, Strategy, Verdict};
use crate::solver::Settings;
use crate::tiles::anytime::is_always_proved;
use crate::tiles::tuned as single;

/// The budget of a quick try, which takes some tens of milliseconds. It is divided by the work per node, which grows
/// with the board.
const QUICK_TRY_CELLS: u64 = 800_000;
/// The tables of a board this small are built sooner than that.
const MAX_CELLS_FOR_INSTANT_TABLES: usize = 10;

fn has_tables(puzzle: &MultiPuzzle) -> bool {
    is_always_proved(puzzle.single.start().size())
}

pub(super) fn solve(puzzle: &MultiPuzzle, settings: &Settings) -> Result<Outcome<Push>, Error> {
    if !puzzle.single.start().reaches(puzzle.single.goal()) {
        Ok(Outcome::refuted("parity"))
    } else if has_tables(puzzle) || settings.insist_on_proof {
        prove(puzzle, settings)
    } else {
        let meter = Meter::start(&settings.limits);
        quick_try(puzzle, settings)
            .map(|tried| if is_undecided(&tried) { shorten(puzzle, tried, settings, &meter) } else { tried })
    }
}

/// A shortest solution of a solvable board, however long that takes.
pub(in crate::tiles) fn prove(puzzle: &MultiPuzzle, settings: &Settings) -> Result<Outcome<Push>, Error> {
    if !has_tables(puzzle) {
        return deepen(puzzle, &settings.limits, settings);
    }
    let (start, goal) = (puzzle.single.start(), puzzle.single.goal());
    let meter = Meter::start(&settings.limits);
    if start.size().cells() > MAX_CELLS_FOR_INSTANT_TABLES && !search::is_ready(goal, &settings.cache) {
        let tried = quick_try(puzzle, settings)?;
        if !is_undecided(&tried) || settings.limits.nodes.is_some_and(|max| tried.stats.expanded >= max) {
            return Ok(tried);
        }
    }
    Ok(search::solve(start, goal, &settings.cache, &meter))
}

fn is_undecided(tried: &Outcome<Push>) -> bool {
    matches!(tried.verdict, Verdict::Stopped(Limit::Nodes, _))
}

fn quick_try(puzzle: &MultiPuzzle, settings: &Settings) -> Result<Outcome<Push>, Error> {
    let size = puzzle.single.start().size();
    let nodes = QUICK_TRY_CELLS / (size.cells() * (size.width + size.height)) as u64;
    let nodes = Some(settings.limits.nodes.map_or(nodes, |limit| limit.min(nodes)));
    deepen(puzzle, &Limits { nodes, ..settings.limits.clone() }, settings)
}

fn deepen(puzzle: &MultiPuzzle, limits: &Limits, settings: &Settings) -> Result<Outcome<Push>, Error> {
    let model = PushModel::new(puzzle, &Settings::new(limits.clone(), settings.cache.clone()))?;
    Ok(Search::new(&model, Strategy::new(Algorithm::IdaStar), limits)?.try_run()?.guided_by("manhattan"))
}

/// A short solution in single moves, with each of its runs made one push.
fn shorten(puzzle: &MultiPuzzle, tried: Outcome<Push>, settings: &Settings, meter: &Meter) -> Outcome<Push> {
    let limits = Limits { depth: None, ..meter.remaining() };
    let found = single::solve(&puzzle.single, &Settings { limits, ..settings.clone() });
    let merged = |moves: &[_]| {
        let pushes = Push::merging(moves);
        let is_shortest = pushes.len() as f64 <= tried.lower_bound;
        Solution::counted(pushes, is_shortest)
    };
    let verdict = match found.verdict {
        Verdict::Solved(solution) => match merged(&solution.moves) {
            long if settings.limits.depth.is_some_and(|max| long.cost > f64::from(max)) => {
                Verdict::Stopped(Limit::Nodes, Some(long))
            }
            solution => Verdict::Solved(solution),
        },
        Verdict::Stopped(limit, best) => Verdict::Stopped(limit, best.map(|best| merged(&best.moves))),
        Verdict::Unsolvable => Verdict::Unsolvable,
    };
    Outcome::new(verdict, tried.lower_bound, found.algorithm.clone(), meter.timed(found.stats))
        .guided_by(found.heuristic)
}
