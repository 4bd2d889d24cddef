//! Chooses the partitions that prune one board's search the most.
//!
//! A partition accounts only for conflicts between tiles of the same pattern, and which tiles conflict depends on the
//! board.

use serde::{Deserialize, Serialize};

use super::catalogue::{Catalogue, TileSets};
use super::covers::Partition;
use super::database::Database;
use super::frame::Frame;
use super::partition::Plan;
use super::placing::MAX_PARTITIONS;
use super::sample::Tree;
use crate::cache::Cache;
use crate::search::{Limit, Meter, Progress};
use crate::tiles::Board;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::tiles) struct Selection {
    pub partitions: TileSets,
    /// About how many nodes the iteration that it was chosen for will expand.
    pub nodes: f64,
    /// Their lower bound for the start.
    pub estimate: u32,
    /// Whether they were chosen from a widened catalogue.
    pub is_wide: bool,
}

impl Selection {
    /// For the iteration that looks for solutions of `length` moves, from samples of `width` nodes a depth.
    /// `progress` is what to report meanwhile.
    pub fn new(
        catalogue: &Catalogue,
        [start, goal]: [&Board; 2],
        (length, width): (u32, usize),
        progress: Progress,
        cache: &Cache,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let plan = Plan::new(goal.size(), goal.blank());
        let cells = goal.tiles().len();
        let pruner = Database::load_pruner(plan, cache, meter)?;
        let (patterns, partitions) = catalogue.partitions(plan, cache, meter)?;
        let board = Frame::new(plan, goal).snake_board(start);

        // The partition with the highest estimate at the start is used only to draw the first sample.
        let values: Vec<u32> =
            patterns.iter().map(|pattern| pattern.placement_with_value(&board, cells).value()).collect();
        let sum = |partition: &Partition| partition.iter().map(|&number| values[number]).sum::<u32>();
        let highest = partitions.iter().max_by_key(|partition| sum(partition));
        let highest = *highest.expect("the catalogue has partitions for every goal");
        let tree = Tree { patterns: &patterns, pruner: &pruner, start: board, cells, length };
        let mut chosen: Vec<Partition> = Vec::new();
        let mut nodes = 0.0;
        // The first choices prune most of a sample, so the last is made from a new one.
        for count in [MAX_PARTITIONS - 1, MAX_PARTITIONS] {
            let so_far = if chosen.is_empty() { &[highest][..] } else { &chosen };
            let mut sample = tree.sample(so_far, width, progress, meter)?;
            while chosen.len() < count {
                let forecasts = partitions.iter().map(|&partition| (sample.nodes_with(partition), partition));
                let (fewest, best) =
                    forecasts.min_by(|own, other| own.0.total_cmp(&other.0)).expect("a partition");
                sample.prune(best);
                chosen.push(best);
                nodes = fewest;
            }
        }
        let partitions = std::array::from_fn(|place| chosen[place].map(|number| patterns[number].tiles));
        Ok(Self {
            partitions,
            nodes,
            estimate: chosen.iter().map(sum).fold(0, u32::max),
            is_wide: catalogue.is_wide(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;
    use crate::base::geometry::Size;
    use crate::search::Limits;
    use crate::tiles::pattern::{Iteration, Root};
    use crate::tiles::{Generator, Goal};

    /// Squares and lines. An inner line cuts the board in two, and has a table for each side.
    const DRAWINGS: [&str; 11] = [
        "aa.. aa.. .... ...b",
        "ba.. aa.. .... ....",
        "ab.. aa.. .... ....",
        "aa.. ab.. .... ....",
        "aaaa .... .... ...b",
        "baaa .... .... ....",
        "abaa .... .... ....",
        ".... aaaa .... ...b",
        "b... aaaa .... ....",
        ".... baaa .... ....",
        ".... abaa .... ....",
    ];

    #[test]
    fn selected_partitions_find_the_optimum_both_ways_in_about_the_predicted_nodes() {
        let solver = Solver::new().cache(Cache::in_memory()).limits(Limits::new().threads(1));
        let settings = &solver.settings;
        let meter = Meter::start(&settings.limits);
        let size = Size::new(4, 4);
        let mut catalogue = Catalogue::drawn(size, &DRAWINGS, &settings.cache, &meter).unwrap();
        let goal = Goal::Ordered.board(size).unwrap();
        let mut generator = Generator::new(goal.clone(), 1);
        let (mut predicted, mut expanded) = (0.0, 0);
        for length in 34..46 {
            let start = generator.at_distance(length as usize, &solver).unwrap();
            for [from, to] in [[&start, &goal], [&goal, &start]] {
                let progress = Progress::searching(0, 0.0);
                let sample = (length - 2, 256);
                let Selection { partitions, nodes, .. } =
                    Selection::new(&catalogue, [from, to], sample, progress, &settings.cache, &meter)
                        .unwrap();
                let database = catalogue.database(&partitions, to, &settings.cache, &meter).unwrap().unwrap();
                let root = Root::new(database, from, to);
                if root.estimate() < length {
                    let mut too_short = Iteration::new(&root, length - 2, 0, &[Vec::new()]);
                    assert_eq!(too_short.advance(u64::MAX), None, "{from}");
                    predicted += nodes;
                    expanded += too_short.stats.expanded;
                }

                let moves = Iteration::new(&root, length, 0, &[Vec::new()]).advance(u64::MAX).unwrap();
                let mut board = from.clone();
                moves.iter().for_each(|&direction| _ = board.slide(direction));
                assert_eq!((moves.len() as u32, &board), (length, to), "{from}");
            }
        }
        assert!(
            expanded > 10_000 && (0.6..1.5).contains(&(predicted / expanded as f64)),
            "{predicted} {expanded}"
        );
    }
}
