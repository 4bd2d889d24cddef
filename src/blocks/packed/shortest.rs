//! A shortest path of codes from a start to the goal.

use super::bfs::LayeredBfs;
use super::code::Bits;
use super::flood_fill::FloodFillSpace;
use super::moves::StateSpace;
use super::shards::Shards;
use crate::blocks::rules::PlacementId;
use crate::search::{Limit, Meter, Outcome, Solution, Verdict};

pub(super) const ALGORITHM: &str = "packed-bfs";
/// From a layer with this many positions, the search continues in shards.
const WIDE_LAYER: usize = 1 << 17;
/// Shards take tens of megabytes before they save any.
const MIN_MEMORY_FOR_SHARDS: usize = 256 << 20;

pub(super) fn on_one_core<const CODE: usize>(
    space: &impl StateSpace<CODE>,
    start: &[PlacementId],
    meter: &Meter,
) -> Outcome<Bits<CODE>> {
    let mut search = LayeredBfs::new(space, meter);
    let verdict = search.find_goal(start, usize::MAX).expect("no layer is that wide");
    Outcome::new(verdict, search.layers.len() as f64, ALGORITHM, search.stats)
}

pub(super) fn in_shards_once_wide<const BOARD: usize, const CODE: usize>(
    space: &FloodFillSpace<BOARD, CODE>,
    start: &[PlacementId],
    meter: &Meter,
) -> Outcome<Bits<CODE>> {
    // A browser has one core, and leaving the sharded search out makes its download smaller.
    if cfg!(target_family = "wasm") || meter.limits.memory.total < MIN_MEMORY_FOR_SHARDS {
        return on_one_core(space, start, meter);
    }
    in_shards_from(WIDE_LAYER, space, start, meter)
}

fn in_shards_from<const BOARD: usize, const CODE: usize>(
    wide_layer: usize,
    space: &FloodFillSpace<BOARD, CODE>,
    start: &[PlacementId],
    meter: &Meter,
) -> Outcome<Bits<CODE>> {
    let mut narrow = LayeredBfs::new(space, meter);
    if let Some(verdict) = narrow.find_goal(start, wide_layer) {
        return Outcome::new(verdict, narrow.layers.len() as f64, ALGORITHM, narrow.stats);
    }
    let mut wide = Shards::new(space, &narrow.layers, narrow.stats, meter);
    let verdict = match wide.find_goal() {
        Ok(Some(onward)) => {
            let mut path = narrow.path_to(onward[0]);
            path.extend(&onward[1..]);
            Verdict::Solved(Solution::counted(path, true))
        }
        Ok(None) => Verdict::Unsolvable,
        Err(limit) => limit.into(),
    };
    Outcome::new(verdict, wide.layers() as f64, ALGORITHM, wide.stats)
}

impl<M: StateSpace<CODE>, const CODE: usize> LayeredBfs<'_, M, CODE> {
    /// Searches from `start` for the goal. `None` if it first comes to a layer of `wide_layer` positions.
    fn find_goal(&mut self, start: &[PlacementId], wide_layer: usize) -> Option<Verdict<Bits<CODE>>> {
        let Self { space, meter, .. } = *self;
        let mut goal = None;
        let mut is_deepest = false;
        let stopped = self.run(vec![space.encode(start)], |search| {
            let layer = &search.layers[search.layers.len() - 1];
            goal = layer.iter().copied().find(|&code| space.is_goal(code));
            is_deepest = meter.limits.depth.is_some_and(|max| search.layers.len() > max as usize);
            goal.is_some() || is_deepest || layer.len() >= wide_layer
        });
        match (stopped, goal) {
            (_, Some(goal)) => Some(Verdict::Solved(Solution::counted(self.path_to(goal), true))),
            (Ok(true), None) => is_deepest.then(|| Limit::Depth.into()),
            (Ok(false), None) => Some(Verdict::Unsolvable),
            (Err(limit), None) => Some(limit.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::code::Fields;
    use super::*;
    use crate::blocks::{Metric, Puzzle};
    use crate::search::Limits;

    /// With and without a mirror, with many moves in a position, and with no way to the goal.
    const PUZZLES: [&str; 4] = [
        "BAAC/BAAC/DEEF/DGHF/I..J -> ..../..../..../.AA./.AA.",
        "AABB/AACC/DE../FGHH/FGII -> ..../..../..../AA../AA..",
        "AAB../AAC../D.E../..... -> ...../..E../.B.AA/D..AA",
        "ABC/DE. -> BAC/DE.",
    ];

    #[test]
    fn shards_agree_with_one_list_at_every_limit_on_any_number_of_threads() {
        for (text, metric) in PUZZLES.iter().flat_map(|text| [(text, Metric::Moves), (text, Metric::Steps)]) {
            let puzzle = text.parse::<Puzzle>().unwrap().metric(metric);
            let space = FloodFillSpace::<1, 2>::new(&puzzle, &Fields::new(&puzzle.rules));
            for limits in [Limits::new(), Limits::new().max_depth(4), Limits::new().max_nodes(40)] {
                let plain = on_one_core(&space, &puzzle.start, &Meter::start(&limits));
                let [one, three] = [1, 3].map(|threads| {
                    in_shards_from(2, &space, &puzzle.start, &Meter::start(&limits.clone().threads(threads)))
                });
                assert_eq!((&one.verdict, one.stats), (&three.verdict, three.stats), "{text}");
                assert_eq!(
                    (one.lower_bound, one.stats.peak_open),
                    (plain.lower_bound, plain.stats.peak_open)
                );
                let Some(solution) = one.solution() else {
                    assert_eq!(one.verdict, plain.verdict, "{text}");
                    continue;
                };
                assert_eq!(
                    space.hops(&puzzle.start, &solution.moves).len(),
                    plain.solution().unwrap().moves.len()
                );
                assert!(space.is_goal(*solution.moves.last().unwrap()));
            }
        }
    }
}
