//! Chooses the partitions that prune one board's search the most.
//!
//! A partition accounts only for conflicts between tiles of the same pattern, and which tiles conflict depends on the
//! board.

use std::sync::Arc;

use super::catalogue::{Catalogue, Partition};
use super::database::{Database, SELECTED_PARTITIONS};
use super::lookup::Lookup;
use super::partition::Plan;
use super::sample::Tree;
use crate::search::{Limit, Meter, Progress};
use crate::solver::Settings;
use crate::tiles::Board;

pub(in crate::tiles) struct SelectedPartitions {
    pub lookup: Lookup,
    /// About how many nodes the iteration that it was chosen for will expand.
    pub nodes: f64,
}

impl SelectedPartitions {
    /// For the iteration that looks for solutions of `length` moves, from samples of `width` nodes a depth.
    /// `progress` is what to report meanwhile.
    pub fn new(
        catalogue: &Catalogue,
        [start, goal]: [&Board; 2],
        (length, width): (u32, usize),
        progress: Progress,
        settings: &Settings,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let plan = Plan::new(goal.size(), goal.blank());
        let cells = goal.tiles().len();
        let pruner = Database::load_pruner(plan, &settings.cache, meter)?;
        let (patterns, partitions) = catalogue.partitions(plan.blank);
        let lookup_with = |chosen: &[Partition]| {
            let partitions = chosen
                .iter()
                .map(|partition| partition.map(|number| patterns[number].clone()).into())
                .collect();
            let name = "pattern-database:6-6-6-6".to_owned();
            Lookup::new(
                Arc::new(Database { cells, partitions, pruner: Some(Arc::clone(&pruner)), name }),
                plan,
                goal,
            )
        };
        // How a board is written for the search does not depend on the partitions.
        let board = lookup_with(&[]).snake_board(start);

        // The partition with the highest estimate at the start is used only to draw the first sample.
        let values: Vec<u32> =
            patterns.iter().map(|pattern| pattern.placement_with_value(&board, cells).value()).collect();
        let highest = partitions
            .iter()
            .max_by_key(|partition| partition.iter().map(|&number| values[number]).sum::<u32>());
        let highest = *highest.expect("the catalogue has partitions for every goal");
        let tree = Tree { patterns: &patterns, pruner: &pruner, start: board, cells, length };
        let mut chosen = Vec::new();
        let mut nodes = 0.0;
        // The first choices prune most of a sample, so the last is made from a new one.
        for count in [SELECTED_PARTITIONS - 1, SELECTED_PARTITIONS] {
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
        Ok(Self { lookup: lookup_with(&chosen), nodes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Size;
    use crate::search::{Limits, Stats};
    use crate::tiles::pattern::IdaState;
    use crate::tiles::{Generator, Goal};
    use crate::{Cache, Solver};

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
        let catalogue = Catalogue::drawn(size, &DRAWINGS, &settings.cache, &meter).unwrap();
        let goal = Goal::Ordered.board(size).unwrap();
        let mut generator = Generator::new(goal.clone(), 1);
        let (mut predicted, mut expanded) = (0.0, 0);
        for length in 34..46 {
            let start = generator.at_distance(length as usize, &solver).unwrap();
            for [from, to] in [[&start, &goal], [&goal, &start]] {
                let progress = Progress::searching(0, 0.0);
                let SelectedPartitions { lookup, nodes } = SelectedPartitions::new(
                    &catalogue,
                    [from, to],
                    (length - 2, 256),
                    progress,
                    settings,
                    &meter,
                )
                .unwrap();
                let mut proof = IdaState { known_length: length, ..IdaState::from(0, Stats::default()) };
                assert_eq!(lookup.deepen(from, &mut proof, &meter), Ok(None), "{from}");
                predicted += nodes;
                expanded += proof.last_iteration;

                proof.known_length = u32::MAX;
                let moves = lookup.deepen(from, &mut proof, &meter).unwrap().unwrap();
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
